"""All that the owner reads or sees: sentences and pictures."""
