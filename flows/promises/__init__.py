"""Making, changing, locking and ending a promise."""
