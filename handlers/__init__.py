"""One call from Hermes comes in, and one call of a flow goes out."""
