"""What the plugin sends by itself, and the buttons under it."""
