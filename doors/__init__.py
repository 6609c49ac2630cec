"""What the tools, hooks, commands and jobs share."""
