"""What the planner keeps, tells and shows, as data. It is imported only when the planner is used."""
