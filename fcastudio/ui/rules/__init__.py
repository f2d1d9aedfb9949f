"""The Rules tab and the attribute exploration."""
