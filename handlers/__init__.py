"""Takes a call from Hermes, calls flows, and sends what they return."""
