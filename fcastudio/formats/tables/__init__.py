"""Tables in text files and workbooks: from cells to a context."""
