"""The frame around the panels: welcome page, status bar, saving and help."""
