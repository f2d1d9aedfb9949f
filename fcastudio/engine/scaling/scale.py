"""What the user decided about each column. Project files store these as they stand here."""

from typing import Literal

from msgspec import Struct

Kind = Literal["yes/no", "nominal", "list", "at least", "at most", "interordinal", "bins", "ignore"]
Cutting = Literal["values", "width", "quantile", "mean", "typed"]

ORDERED_KINDS = ("at least", "at most", "interordinal")


class Scale(Struct, frozen=True, omit_defaults=True):
    """How one column becomes attributes.

    Bins lie between `cuts`, and a cut point belongs to the bin above it. The ordered kinds compare with
    `cuts` too, or else with every value. The cut points are stored, not only the way
    they were found, so that a newer file gets the same attributes.
    """

    column: str
    kind: Kind
    cutting: Cutting = "values"
    cuts: tuple[float, ...] = ()
    order: tuple[str, ...] = ()  # of words, from low to high
    yes: str | None = None  # the value that gives the cross; None for the usual marks
    missing_is_value: bool = False
    text_is_missing: bool = False  # in a column of numbers
    match_case: bool = False
    separator: str = ""  # between the items of a list
    label: str = ""  # stands for the column in the attributes' names

    @property
    def heading(self) -> str:
        return self.label or self.column

    @property
    def uses_cuts(self) -> bool:
        return self.kind == "bins" or (
            self.kind in ORDERED_KINDS and (self.cutting != "values" or bool(self.cuts))
        )


class Scaling(Struct, frozen=True):
    """A scale for each column. That of the name column lies unused."""

    name_column: str | None = None
    scales: tuple[Scale, ...] = ()

    def with_scale(self, scale: Scale) -> "Scaling":
        scales = tuple(scale if old.column == scale.column else old for old in self.scales)
        return Scaling(self.name_column, scales)
