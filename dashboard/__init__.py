"""The Promises tab of Hermes's dashboard: its routes here, and its script in `web`."""
