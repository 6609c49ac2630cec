"""What a person's message says."""
