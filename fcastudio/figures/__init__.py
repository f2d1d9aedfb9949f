"""The scene of a line diagram, and its writers: no Qt."""
