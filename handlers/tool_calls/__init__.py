"""The model's calls of the plugin's tools."""
