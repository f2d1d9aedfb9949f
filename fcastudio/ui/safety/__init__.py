"""What keeps the work safe when the program fails: autosave, recovery, and the report of a fault."""
