"""Supporters and referees."""
