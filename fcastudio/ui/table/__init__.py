"""The cross table."""
