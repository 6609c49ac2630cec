"""Opt-in features, each imported only when it is on and first needed.

A companion is `<name>.toml`, which says what it registers (see handlers/companions.py),
and a module `<name>` whose `load(app)` returns the object that does the work.
"""
