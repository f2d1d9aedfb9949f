"""The mathematics: no Qt and no files."""
