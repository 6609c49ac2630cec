"""Opt-in features. Each has its own `register(app)` and data, and is imported only when on."""
