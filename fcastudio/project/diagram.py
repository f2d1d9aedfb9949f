"""What the user decided about the drawing. Concepts are named by the ids of their intent's attributes."""

from typing import Literal

from msgspec import Struct

Key = tuple[int, ...]  # attribute ids, ascending
Side = Literal["attributes", "objects"]
Measure = Literal["none", "lstab", "support"]


class Place(Struct, frozen=True, array_like=True):
    """Where a concept stands: y grows downwards, and neighbours are about 1 apart."""

    intent: Key
    x: float
    y: float


class LabelPlace(Struct, frozen=True, array_like=True):
    """Where the middle of a label stands, in pixels from the middle of its node."""

    intent: Key
    side: Side
    x: float
    y: float


class DiagramSettings(Struct, frozen=True):
    layout: str = "best"
    places: tuple[Place, ...] = ()  # empty until the user arranges the diagram
    label_places: tuple[LabelPlace, ...] = ()
    attribute_labels: Literal["reduced", "full", "none"] = "reduced"
    # "auto" is "reduced" where the objects are few enough to name, and "count" otherwise.
    object_labels: Literal["auto", "reduced", "full", "count", "percent", "none"] = "auto"
    lstab_labels: bool = False
    colour_by: Measure = "none"
    size_by: Measure = "none"
    legend: bool = True
    view: Literal["lattice", "nested", "tree"] = "lattice"
    # The two attribute sets of the nested view; chosen automatically while both are empty.
    outer: Key = ()
    inner: Key = ()
