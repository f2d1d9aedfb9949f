"""The line diagram in the window, and the figures that Qt paints."""
