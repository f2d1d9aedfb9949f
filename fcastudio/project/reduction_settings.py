"""What the user decided about reducing."""

from typing import Annotated

from msgspec import Meta, Struct

Share = Annotated[float, Meta(ge=0, le=1)]


class ReductionSettings(Struct, frozen=True):
    enabled: bool = False
    epsilon: Share = 0.8
    alpha: Annotated[int, Meta(ge=1)] | None = None
    weights: dict[int, Share] = {}  # by attribute id; 1 where absent
