"""What can be done. docs/architecture.md has the order in which its parts may import each other."""
