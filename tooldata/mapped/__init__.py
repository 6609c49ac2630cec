"""Reads a tool's result by the promise's own map."""
