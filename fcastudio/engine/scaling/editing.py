"""Change some fields of a scale, and keep the others fit for its column."""

import math
import re
from collections.abc import Sequence
from typing import Any

import numpy as np
from msgspec.structs import replace

from fcastudio.engine.errors import InputError
from fcastudio.engine.scaling import dates, items, words
from fcastudio.engine.scaling.cuts import with_cuts
from fcastudio.engine.scaling.defaults import default_scale, is_yes_no
from fcastudio.engine.scaling.scale import ORDERED_KINDS, Scale
from fcastudio.engine.scaling.table import Column
from fcastudio.engine.scaling.values import values_of

_MOST_THRESHOLDS = 30


def changed_scale(scale: Scale, column: Column, bin_count: int | None = None, **changes: Any) -> Scale:
    """Cut points are found again where `cutting` or `bin_count` is given. Words cannot be cut."""
    changed = replace(scale, **changes)
    if np.isnan(column.numbers).all():
        if changed.kind == "bins":
            return scale
        changed = replace(changed, cutting="values", cuts=())
    elif scale.kind == "bins" and changed.kind in ORDERED_KINDS and _has_only_codes(scale, column):
        changed = with_cuts(changed, column, "values")
    elif changed.cutting == "values" and "kind" in changes and _needs_cuts(changed, column):
        changed = with_cuts(changed, column, "quantile")
    elif "cutting" in changes or bin_count is not None:
        changed = with_cuts(changed, column, changed.cutting, bin_count or max(3, len(scale.cuts) + 1))
    if changed.kind == "yes/no" and "kind" in changes and changed.yes is None and not is_yes_no(column):
        changed = replace(changed, yes=next(reversed(values_of(column, changed).labels), None))
    if changed.kind == "list" and not changed.separator:
        changed = replace(changed, separator=items.likely_separator(column))
    return changed


def cuts_text(cuts: Sequence[float], are_dates: bool) -> str:
    return "; ".join(map(dates.day_text if are_dates else words.number_text, cuts))


def typed_cuts(text: str, are_dates: bool) -> tuple[float, ...]:
    """A comma between digits is a decimal comma, unless it is the only separator and comes twice."""
    commas_separate = are_dates or (text.count(",") > 1 and not re.search(r"[;\s]", text))
    cuts = set()
    for part in re.split(r"[;,\s]+" if commas_separate else r"[;\s]+|,\s|,$", text):
        if part.strip("-−+."):
            plain = part.replace(",", ".").replace("−", "-")
            cut = dates.typed_day(plain) if are_dates else words.to_number(plain)
            if math.isnan(cut):
                wanted = "a date such as 2024-03-15" if are_dates else "a number"
                raise InputError(f"“{part[:30]}” is not {wanted}.")
            cuts.add(cut)
    return tuple(sorted(cuts))


def _has_only_codes(scale: Scale, column: Column) -> bool:
    """Then the cut points were made for bins alone, unless the user typed them."""
    return scale.cutting != "typed" and default_scale(column).kind == "nominal"


def _needs_cuts(scale: Scale, column: Column) -> bool:
    return scale.kind == "bins" or (scale.kind in ORDERED_KINDS and len(column.texts) > _MOST_THRESHOLDS)
