"""What terms are made of: days, schedules, goals, proofs, stakes and amounts."""
