"""Supporters and referees: inviting them, and what they get and can do."""
