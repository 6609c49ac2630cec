"""The imports from Hermes, and the differences between its versions."""
