"""Reads a tool's result that has no map. A shape that it misses gets a map, and no new case here."""
