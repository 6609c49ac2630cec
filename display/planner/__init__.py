"""The planner in words. It is imported only when the planner is used."""
