"""What the owner's own tools show about a day."""
