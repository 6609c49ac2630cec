"""Other tools' names, arguments and results."""
