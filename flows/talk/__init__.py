"""What the owner's message supports, and which question it answers."""
