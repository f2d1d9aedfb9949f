"""Rules that only a few objects break, which are often typing errors.

A real table has millions of such rules, nearly all of them coincidences. So each object is charged only with
the most surprising rule that it breaks. The surprise of s objects with a premise, of which k lack an
attribute, is −log₂ of the chance that k of s objects drawn at random do. From it comes off log₂ of the number
of rules of that length, which is what the luckiest of them would score in random data.
"""

import math
from itertools import product
from typing import NamedTuple

import numpy as np

from fcastudio.engine import bits
from fcastudio.engine.bits import Bits, Floats, Integers
from fcastudio.engine.context import Context
from fcastudio.engine.enumeration.refusal import whole_number
from fcastudio.engine.extents import Table, everyone, lacking, select, size_of, table_of
from fcastudio.engine.intrinsics import as_pointers, lowest_bit, tail
from fcastudio.engine.kernel import bare_kernel, step
from fcastudio.engine.progress import Progress, silent
from fcastudio.engine.rules.rule import Rules
from fcastudio.engine.threads import slices

STAGE = "Finding near misses"
MOST_BROKEN = 3
SUPPORTERS_PER_BREAKER = 3
LONGEST_PREMISE = 3
MAX_STEPS = 1_000_000_000
# A small table proves nothing, so rules on one attribute that luck may explain fill the list this far.
SHORT_LIST = 10


class Charges(NamedTuple):
    """By object, the best rule so far that it breaks."""

    scores: Floats
    rules: Integers  # flat: the conclusion and then the premise, padded with the conclusion
    lacking: Integers  # by attribute: the objects that lack it
    log_factorials: Floats
    min_support: int


def near_misses(
    context: Context, min_support: int = 0, *, limit: int = 50, progress: Progress = silent
) -> Rules:
    """At most `limit` rules that one to three objects break, the most suspicious first."""
    objects, attributes = context.shape
    min_support = min(whole_number(min_support, "The minimum support"), objects + 1)
    limit, table = whole_number(limit, "The limit"), table_of(context)
    charges = Charges(
        np.full(objects, -np.inf),
        np.zeros(objects * (LONGEST_PREMISE + 1), np.int64),
        objects - bits.count(context.columns),
        np.append(0.0, np.cumsum(np.log2(np.arange(1, objects + 1)))),
        max(min_support, SUPPORTERS_PER_BREAKER),
    )
    premises = np.zeros((1, 0), np.int64)
    for size in range(longest_premise(context) + 1):
        premises = _extended(premises, attributes) if size else premises
        premises = premises[_try_all(table, charges, premises, progress) > charges.min_support]
    return _best(context, charges, limit, progress)


def longest_premise(context: Context) -> int:
    """As many attributes as can be tried in all combinations within seconds."""
    attributes, height = context.columns.shape
    sizes = range(2, LONGEST_PREMISE + 1)
    return 1 + sum(math.comb(attributes, size) * (attributes + height) <= MAX_STEPS for size in sizes)


def _extended(premises: Integers, attributes: int) -> Integers:
    """Each premise with each later attribute."""
    rows, added = np.nonzero(premises.max(axis=1, initial=-1)[:, np.newaxis] < np.arange(attributes))
    return np.column_stack([premises[rows], added])


def _try_all(table: Table, charges: Charges, premises: Integers, progress: Progress) -> Integers:
    """Returns the number of objects with each premise."""
    (count, size), done, allowances = premises.shape, 0, slices()
    sizes, flat = np.empty(count, np.int64), premises.ravel()
    luck = math.log2(max(1, math.comb(table.attributes, size) * table.attributes))
    while done < count:
        progress(STAGE, done / count)
        done = _try(table, charges, flat, size, luck, sizes, done, next(allowances))
    return sizes


@bare_kernel
def _try(
    context: Table,
    arrays: Charges,
    premises: Integers,
    size: int,
    luck: float,
    sizes: Integers,
    done: int,
    allowance: int,
) -> int:
    table, charges = as_pointers(context), as_pointers(arrays)
    while done < len(sizes) and allowance > 0:
        premise, end = premises[done * size : (done + 1) * size], everyone(table)
        for attribute in premise:
            end = select(table, 0, end, attribute, True, 0)
        sizes[done] = having = size_of(table, 0, end)
        most = min(MOST_BROKEN, having // (SUPPORTERS_PER_BREAKER + 1), having - charges.min_support)
        for attribute in range(table.attributes if most > 0 else 0):
            broken = lacking(table, 0, end, attribute, most)
            if 0 < broken <= most:
                score = _score(charges, table.objects, having, broken, attribute, size, luck)
                _charge(table, charges, end, premise, attribute, score)
        done, allowance = done + 1, allowance - 8 * table.height - 4 * table.attributes - 20
    return done


@step
def _score(
    charges: Charges, objects: int, having: int, broken: int, attribute: int, size: int, luck: float
) -> float:
    if size == 0:
        return math.log2(having / broken) - luck
    without = charges.lacking[attribute]
    if broken * objects >= having * without:
        return -np.inf
    logs = charges.log_factorials
    ways = _log_choose(logs, without, broken) + _log_choose(logs, objects - without, having - broken)
    score = _log_choose(logs, objects, having) - ways - luck
    return score if size == 1 or score > 0 else -np.inf


@step
def _log_choose(log_factorials: Floats, total: int, chosen: int) -> float:
    return log_factorials[total] - log_factorials[chosen] - log_factorials[total - chosen]


@step
def _charge(
    table: Table, charges: Charges, end: int, premise: Integers, attribute: int, score: float
) -> None:
    column = tail(table.columns, attribute * table.height)
    for entry in range(end):
        breakers = table.members[entry] & ~column[table.places[entry]]
        while breakers:
            breaker = 64 * table.places[entry] + lowest_bit(breakers)
            breakers &= breakers - np.uint64(1)
            if score > charges.scores[breaker]:
                charges.scores[breaker], rule = score, tail(charges.rules, breaker * (LONGEST_PREMISE + 1))
                for index in range(LONGEST_PREMISE + 1):
                    rule[index] = premise[index - 1] if 0 < index <= len(premise) else attribute


def _best(context: Context, charges: Charges, limit: int, progress: Progress) -> Rules:
    """A rule that points at the same cell as a better one is left out."""
    found: list[tuple[Bits, Bits]] = []
    cells: set[tuple[int, int]] = set()
    charged = np.flatnonzero(charges.scores > -np.inf)
    for breaker in charged[np.argsort(-charges.scores[charged], kind="stable")]:
        progress(STAGE, None)
        if len(found) >= (limit if charges.scores[breaker] > 0 else min(limit, SHORT_LIST)):
            break
        rule = charges.rules.reshape(-1, LONGEST_PREMISE + 1)[breaker]
        premise = bits.from_indices(rule[rule != rule[0]], len(context.attributes))
        # The conclusion takes in all that the same objects lack.
        misses = context.extent_of(premise) & ~context.columns
        concluded = (misses == misses[rule[0]]).all(axis=1)
        suspected = set(
            product(bits.to_indices(misses[rule[0]]).tolist(), np.flatnonzero(concluded).tolist())
        )
        if cells.isdisjoint(suspected):
            cells |= suspected
            found.append((premise, bits.pack(concluded)))
    sets = np.array(found, np.uint64).reshape(-1, 2, context.rows.shape[1])
    return Rules.counted_in(context, sets[:, 0], sets[:, 1], progress)
