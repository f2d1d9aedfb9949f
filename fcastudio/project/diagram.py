"""What the user decided about the drawing."""

from msgspec import Struct


class DiagramSettings(Struct, frozen=True):
    layout: str = "best"
