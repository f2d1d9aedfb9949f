"""The user's cross table as an immutable value, and its edits."""

from fcastudio.project.sheet.carryover import Carryover
from fcastudio.project.sheet.sheet import COLUMNS, ROWS, Sheet
from fcastudio.project.sheet.source import Source

__all__ = ["COLUMNS", "ROWS", "Carryover", "Sheet", "Source"]
