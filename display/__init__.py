"""Sentences and pictures for the owner and the invited people."""
