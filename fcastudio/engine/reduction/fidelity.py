"""Fidelity: how often the rules of a reduced context hold for the original's objects.

F = 1 − Σ failures / (rules · objects), where equal rows of the original count once.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Literal, NamedTuple, get_args

import numpy as np

from fcastudio.engine.bits import Bits, Integers
from fcastudio.engine.context import Context
from fcastudio.engine.errors import InputError
from fcastudio.engine.extents import clustered
from fcastudio.engine.progress import Progress
from fcastudio.engine.reduction.partitions import distinct_rows, unnamed
from fcastudio.engine.rules import Rules, basis_batches, premise_batches

RuleKind = Literal["canonical", "proper"]

WORST_KEPT = 200


class Failing(NamedTuple):
    """Rules, with how many distinct original rows have each premise, and how many of those break the rule."""

    premises: Bits
    conclusions: Bits
    applicable: Integers
    failures: Integers


@dataclass(frozen=True, eq=False)
class RuleCheck:
    rule_count: int
    fidelity: float
    worst: Failing  # the rules that fail most, worst first


def check_rules(original: Context, reduced: Context, kind: RuleKind, progress: Progress) -> RuleCheck:
    rows = distinct_rows(original.rows)
    distinct = clustered(unnamed(rows, original))
    worst = Failing(rows[:0], rows[:0], np.zeros(0, np.int64), np.zeros(0, np.int64))
    count = failed = 0
    for batch in _rules(reduced, kind, progress):
        rules = Rules.counted_in(distinct, batch.premises, batch.conclusions, progress)
        count, failed = count + len(rules), failed + int(rules.broken.sum())
        failing = Failing(rules.premises, rules.conclusions, rules.support + rules.broken, rules.broken)
        worst = _worst_of(worst, failing)
    return RuleCheck(count, 1 - failed / max(count * len(rows), 1), worst)


def _rules(context: Context, kind: RuleKind, progress: Progress) -> Iterator[Rules]:
    if kind not in get_args(RuleKind):
        raise InputError(f"The rules are either “canonical” or “proper”, not “{kind}”.")
    return (basis_batches if kind == "canonical" else premise_batches)(context, progress=progress)


def _worst_of(first: Failing, second: Failing) -> Failing:
    failures = np.concatenate([first.failures, second.failures])
    failing = np.flatnonzero(failures)
    ranks = failing[np.argsort(-failures[failing], kind="stable")[:WORST_KEPT]]
    return Failing._make(np.concatenate(pair)[ranks] for pair in zip(first, second, strict=True))
