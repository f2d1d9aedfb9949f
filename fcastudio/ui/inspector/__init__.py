"""All about the selected concept."""
