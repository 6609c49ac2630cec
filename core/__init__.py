"""Values and scoring. It has no file, clock or Hermes, and imports no other folder."""
