"""Scoring, and what is told and asked, as data. It has no file, clock or Hermes."""
