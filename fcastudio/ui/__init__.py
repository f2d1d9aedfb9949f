"""The window: all Qt code lives here."""
