"""Lists, logs and reports."""
