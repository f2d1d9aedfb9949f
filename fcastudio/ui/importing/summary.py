"""What the preview shows of one column. Made in a job."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

import numpy as np

from fcastudio.engine.errors import InputError
from fcastudio.engine.names import counted
from fcastudio.engine.scaling import Column, Scale, words
from fcastudio.engine.scaling.attributes import scale_column
from fcastudio.engine.scaling.values import values_of

MOST_LISTED = 300
_BARS = 24


@dataclass(frozen=True)
class Distribution:
    heights: Sequence[int] = ()
    labels: Sequence[str] = ()  # of each bar, where each is one value
    span: tuple[float, float] | None = None  # where the bars lie on an axis of numbers
    cuts: Sequence[float] = ()
    number_text: Callable[[float], str] = words.number_text


@dataclass(frozen=True)
class Summary:
    scale: Scale
    distribution: Distribution
    description: str
    values: Sequence[str]  # from low to high; empty where they are too many to list
    attributes: Sequence[tuple[str, int]]  # the first few, with their numbers of objects
    attribute_count: int
    fits: bool
    missing: int
    has_numbers: bool
    is_dated: bool
    has_words: bool
    has_spellings: bool  # that differ only in case


def summarise(column: Column, scale: Scale) -> Summary:
    is_missing, is_number = column.missing, ~np.isnan(column.numbers)
    missing, listable = int(column.counts[is_missing].sum()), len(column.texts) <= MOST_LISTED
    values = values_of(column, scale) if listable else None
    if is_number.sum() > 1 and (scale.uses_cuts or (is_number.sum() > _BARS and is_number.mean() > 0.5)):
        distribution = _on_axis(column, scale)
    elif values is not None:
        distribution = Distribution(values.counts.tolist()[: 2 * _BARS], values.labels[: 2 * _BARS])
    else:
        distribution = Distribution(np.sort(column.counts)[: -2 * _BARS : -1].tolist())
    count = len(values.labels) if values else int((~is_missing).sum())
    description, attributes = counted(count, "different value"), _attributes(column, scale)
    if scale.kind == "list" and attributes:
        listed = attributes[: -1 if missing and scale.missing_is_value else None]
        labels = [name.removeprefix(f"{scale.heading} = ") for name, _ in listed[: 2 * _BARS]]
        distribution = Distribution([objects for _, objects in listed[: 2 * _BARS]], labels)
        description = counted(len(listed), "different item")
    description += f", {missing:,} missing" * bool(missing)
    return Summary(
        scale,
        distribution,
        description,
        values.labels if values else (),
        (attributes or [])[:MOST_LISTED],
        len(attributes or ()),
        fits=attributes is not None,
        missing=missing,
        has_numbers=bool(is_number.any()),
        is_dated=column.is_dated,
        has_words=bool((~is_number & ~is_missing).any()),
        has_spellings=listable and len(set(map(words.fold, column.texts))) < len(column.texts),
    )


def _on_axis(column: Column, scale: Scale) -> Distribution:
    present = ~np.isnan(column.numbers)
    numbers = column.numbers[present] / 2  # so that no difference overflows
    low, high = float(numbers.min()), float(numbers.max())
    bars = np.minimum((numbers - low) / (high - low or 1) * _BARS, _BARS - 1).astype(np.int64)
    heights = np.bincount(bars, column.counts[present], _BARS).astype(np.int64)
    cuts = scale.cuts if scale.uses_cuts else ()
    return Distribution(heights.tolist(), (), (2 * low, 2 * high), cuts, column.number_text)


def _attributes(column: Column, scale: Scale) -> list[tuple[str, int]] | None:
    """None where the scale does not fit. Scaling the whole table then says why."""
    try:
        levels, attributes = scale_column(column, scale)
    except InputError:
        return None
    if scale.kind == "list":
        return [(each.name, int(column.counts[each.holds(levels)].sum())) for each in attributes]
    highest = max([0, *(attribute.high for attribute in attributes)])
    up_to = [0, *np.cumsum(np.bincount(levels + 1, column.counts, highest + 2)).astype(np.int64).tolist()]
    return [
        (attribute.name, up_to[attribute.high + 2] - up_to[attribute.low + 1]) for attribute in attributes
    ]
