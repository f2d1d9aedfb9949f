"""Clarify or reduce a sheet, and say what went."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np

from fcastudio.engine.bits import Integers
from fcastudio.engine.names import abridge, counted
from fcastudio.engine.progress import Progress, silent
from fcastudio.engine.simplification import REMOVED, Simplification
from fcastudio.project.sheet.sheet import NOUNS, Sheet

NAMES_IN_A_NAME = 3
NAMES_IN_A_LINE = 100
REPORT_LINES = 1000


@dataclass(frozen=True)
class Simplified:
    sheet: Sheet
    summary: str  # empty where nothing changed
    details: str


def simplified(sheet: Sheet, result: Simplification, progress: Progress = silent) -> Simplified:
    """Delete what `result`, a simplification of `sheet.context`, drops. A merged line lists its members."""
    summary, details = [], []
    all_names = result.original.objects, result.original.attributes
    for side, fates in enumerate((result.object_fates, result.attribute_fates)):
        noun, names, positions = NOUNS[side], all_names[side], sheet.axis(side).chosen_positions()
        keepers, joined = [], []
        for group in _groups(fates):
            progress("Merging", None)
            keepers.append(positions[group[0]])
            joined.append(_joint_name(names, group))
            if len(keepers) <= REPORT_LINES:
                details.append(
                    f"Merged {counted(len(group), noun)}: {_listed(names, group, NAMES_IN_A_LINE)}"
                )
        if len(keepers) > REPORT_LINES:
            details.append(f"… and {len(keepers) - REPORT_LINES:,} more groups of {noun}s")
        dropped, removed = fates != np.arange(len(fates)), np.flatnonzero(fates == REMOVED)
        if keepers:
            merged = int(dropped.sum()) - len(removed) + len(keepers)
            summary.append(f"Merged {counted(merged, noun)} into {len(keepers):,}.")
        if len(removed):
            summary.append(f"Removed {counted(len(removed), f'reducible {noun}')}.")
            details.append(f"{summary[-1][:-1]}: {_listed(names, removed, REPORT_LINES)}")
        sheet = sheet.renamed(side, keepers, joined).without(side, positions[dropped])
    return Simplified(sheet, " ".join(summary), "\n".join(details))


def _groups(fates: Integers) -> Iterator[Integers]:
    """The lines that became one, for each such set of two or more."""
    order = np.argsort(fates, kind="stable")[np.count_nonzero(fates == REMOVED) :]
    sizes = np.bincount(fates[order])
    for size, end in zip(sizes[sizes > 1], np.cumsum(sizes)[sizes > 1], strict=True):
        yield order[end - size : end]


def _joint_name(names: Sequence[str], group: Integers) -> str:
    """Without commas, which would read as several names in a diagram's label."""
    name = " / ".join(names[index] for index in group[:NAMES_IN_A_NAME].tolist())
    return name if len(group) <= NAMES_IN_A_NAME else f"{name} (+{len(group) - NAMES_IN_A_NAME:,})"


def _listed(names: Sequence[str], indices: Integers, limit: int) -> str:
    return abridge((names[index] for index in indices[:limit].tolist()), len(indices), limit)
