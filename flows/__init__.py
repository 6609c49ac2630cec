"""What can be done, each action in one transaction."""
