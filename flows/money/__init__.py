"""A debt's life: when it arises, what it comes to, and how it is paid once."""
