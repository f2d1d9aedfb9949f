"""The parameters of an analysis. The project file stores them as they stand here.

A new field needs a default, so that older files still open. Attributes and objects are named by their ids.
"""

from typing import Annotated

from msgspec import Meta, Struct

from fcastudio.project.diagram import DiagramSettings
from fcastudio.project.origin import Origin

Share = Annotated[float, Meta(ge=0, le=1)]
Positive = Annotated[int, Meta(ge=1)]


class Filter(Struct, frozen=True):
    """Which concepts are listed and drawn."""

    min_lstab: Annotated[float, Meta(ge=0)] = 0.0
    min_support: Annotated[int, Meta(ge=0)] = 0
    top: Positive | None = None  # the display cap; None chooses a readable one
    below: tuple[int, ...] = ()  # keep only the concepts that have these attributes
    around: tuple[int, ...] | None = (
        None  # the local view: the concept of these attributes, and its neighbours
    )


class ReductionSettings(Struct, frozen=True):
    enabled: bool = False
    epsilon: Share = 0.8
    alpha: Positive | None = None
    weights: dict[int, Share] = {}  # 1 where absent


class Settings(Struct, frozen=True):
    origin: Origin = Origin()
    filter: Filter = Filter()
    reduction: ReductionSettings = ReductionSettings()
    diagram: DiagramSettings = DiagramSettings()
