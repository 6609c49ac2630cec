"""Recording a day, and what is said of days that are still open."""
