"""Whether the owner's message says what the model proposes."""
