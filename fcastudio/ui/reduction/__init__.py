"""The Reduction tab."""
