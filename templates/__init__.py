"""The built-in wording, layouts and figures, as package data."""
