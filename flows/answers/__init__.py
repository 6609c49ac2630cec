"""Which question a reply, a tap or a click answers, and what it then does."""
