"""The nightly check-in, and its answers."""
