"""Messages on their way out, and the last question that arrived."""
