"""Getting data into the window and out of it."""
