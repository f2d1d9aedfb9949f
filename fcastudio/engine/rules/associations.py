"""Association rules: the frequent implications, and Luxenburger's basis for the rules that may fail."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from fcastudio.engine.bits import Bits, Integers
from fcastudio.engine.concepts import TOLERANCE, Concepts
from fcastudio.engine.context import Context
from fcastudio.engine.enumeration import TooManyConceptsError, concepts, words
from fcastudio.engine.enumeration.refusal import whole_number
from fcastudio.engine.errors import InputError, TooLargeError
from fcastudio.engine.extents import Table, find_extent, lacking, select, table_of
from fcastudio.engine.intrinsics import as_pointers, tail
from fcastudio.engine.kernel import bare_kernel, step
from fcastudio.engine.names import counted
from fcastudio.engine.progress import Progress, silent
from fcastudio.engine.rules.basis import basis_batches
from fcastudio.engine.rules.rule import Rules, gather
from fcastudio.engine.threads import slices

STAGE = "Finding association rules"
MAX_CONCEPTS = 10_000_000


def association_rules(
    context: Context,
    min_support: int = 1,
    min_confidence: float = 0.8,
    *,
    limit: int | None = None,
    progress: Progress = silent,
) -> Rules:
    """By falling support: the canonical basis, and a rule from each concept to each of its lower covers."""
    batches = association_batches(context, min_support, min_confidence, progress=progress)
    return gather(context, batches, limit).ranked()


def association_batches(
    context: Context, min_support: int, min_confidence: float, *, progress: Progress = silent
) -> Iterator[Rules]:
    if not 0 <= min_confidence <= 1:
        raise InputError(f"The minimum confidence must lie between 0 and 1, not {min_confidence!r}.")
    min_support = min(max(1, whole_number(min_support, "The minimum support")), len(context.objects) + 1)
    # Listed first, as that is the quick way to learn that the support is too low.
    uppers = _frequent_concepts(context, min_support + 1, progress) if min_confidence < 1 else None
    yield from basis_batches(context, min_support, progress=progress)
    if uppers is not None:
        needed = np.maximum(
            min_support, np.ceil(min_confidence * uppers.support - TOLERANCE).astype(np.int64)
        )
        yield from _to_lower_covers(uppers, uppers.support - needed, progress)


def _frequent_concepts(context: Context, min_support: int, progress: Progress) -> Concepts:
    try:
        return concepts(context, min_support, limit=MAX_CONCEPTS, progress=progress)
    except TooManyConceptsError as error:
        raise TooLargeError(
            f"At least {counted(error.count_so_far, 'concept')} have this much support, too many to "
            "search for association rules. Raise the minimum support."
        ) from None


class Sweep(NamedTuple):
    intents: Bits  # flat
    slack: Integers  # by intent: how many objects may break a rule
    candidates: Integers  # the attributes that few enough objects of the current concept lack
    misses: Integers  # by candidate: how many do
    uppers: Integers  # by rule found, as are the next two
    conclusions: Bits
    broken: Integers


def _to_lower_covers(uppers: Concepts, slack: Integers, progress: Progress) -> Iterator[Rules]:
    context = uppers.context
    table = table_of(context, entries=2 * context.columns.shape[1])
    capacity = table.attributes + (1 << 15) // table.width
    sweep = Sweep(
        intents=np.array(uppers.intents).ravel(),
        slack=slack,
        candidates=np.empty(table.attributes, np.int64),
        misses=np.empty(table.attributes, np.int64),
        uppers=np.empty(capacity, np.int64),
        conclusions=np.empty(capacity * table.width, np.uint64),
        broken=np.empty(capacity, np.int64),
    )
    done, allowances = 0, slices()
    while done < len(uppers):
        progress(STAGE, done / len(uppers))
        done, found = _sweep(table, sweep, done, next(allowances))
        rows, broken = sweep.uppers[:found], sweep.broken[:found].copy()
        conclusions = sweep.conclusions.reshape(capacity, -1)[:found].copy()
        yield Rules(context, uppers.intents[rows], conclusions, uppers.support[rows] - broken, broken)


@bare_kernel
def _sweep(context: Table, arrays: Sweep, done: int, allowance: int) -> tuple[int, int]:
    table, sweep, found = as_pointers(context), as_pointers(arrays), 0
    while done < len(arrays.slack) and allowance > 0 and found + table.attributes <= len(arrays.uppers):
        intent, slack, count = tail(sweep.intents, done * table.width), sweep.slack[done], 0
        end = find_extent(table, intent) if slack else 0
        for attribute in range(table.attributes if slack else 0):
            if not words.has(intent, attribute):
                sweep.candidates[count], sweep.misses[count] = (
                    attribute,
                    lacking(table, 0, end, attribute, slack),
                )
                count += sweep.misses[count] <= slack
        for chosen in range(count):
            if _leads_to_cover(
                table, sweep, end, count, chosen, tail(sweep.conclusions, found * table.width)
            ):
                sweep.uppers[found], sweep.broken[found] = done, sweep.misses[chosen]
                found += 1
        done, allowance = (
            done + 1,
            allowance - 4 * table.height - (table.attributes + count * count) * (2 + end // 4),
        )
    return done, found


@step
def _leads_to_cover(table: Table, sweep: Sweep, end: int, count: int, chosen: int, gained: Bits) -> bool:
    """Whether no candidate keeps more objects besides the chosen one's, and no earlier one the same."""
    lower_end = select(table, 0, end, sweep.candidates[chosen], True, end)
    words.clear(gained, table.width)
    for other in range(count):
        attribute, surplus = sweep.candidates[other], sweep.misses[chosen] - sweep.misses[other]
        if surplus >= 0 and not lacking(table, end, lower_end, attribute, 0):
            if surplus or other < chosen:
                return False
            words.add(gained, attribute)
    return True
