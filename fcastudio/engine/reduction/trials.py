"""Reductions of any kind, measured alike: size, loss, and last the costly fidelity."""

from collections.abc import Hashable, Iterable, Iterator
from dataclasses import dataclass, fields, replace
from typing import NamedTuple

from fcastudio.engine.bits import Bits, Floats
from fcastudio.engine.context import Context
from fcastudio.engine.enumeration import TooManyConceptsError, count_concepts
from fcastudio.engine.progress import Progress
from fcastudio.engine.reduction.fidelity import RuleCheck, RuleKind, check_rules
from fcastudio.engine.reduction.partitions import unnamed
from fcastudio.engine.reduction.quality import losses, mean
from fcastudio.engine.reduction.result import Reduction
from fcastudio.engine.reduction.selections import Subset, largest_within

MOST_COUNTED = 50_000_000
# Rules take far longer than counting, so unless asked they are found only for lattices up to this size.
MOST_WITH_RULES = 500_000


@dataclass(frozen=True)
class Trial:
    """One reduction in figures. None stands for what is not known, or has no meaning for the method."""

    method: str
    setting: float | None  # ε, or the one parameter of another method
    objects: int | None
    crosses: int | None
    concepts: int | None
    descriptive_loss: float
    closed_share: float
    invented_crosses: int
    rules: int | None = None
    fidelity: float | None = None

    @property
    def epsilon(self) -> float | None:
        return self.setting if self.method == "jbos" else None


FIGURES = [field.name for field in fields(Trial)][2:]


class Outcome(NamedTuple):
    trial: Trial  # without what takes an enumeration
    reduced: Context  # whose rules are judged
    kept_rows: Bits  # ν(g)′ for each original object
    losses: Floats


Candidate = tuple[str, float | None, Reduction | Subset]


def outcome_of(candidate: Candidate, progress: Progress) -> Outcome:
    method, setting, result = candidate
    if isinstance(result, Reduction):
        reduced = result.context
        sizes = len(reduced.objects), reduced.cross_count, None
        quality = result.descriptive_loss, result.closed_share(progress=progress), result.invented_crosses
        return Outcome(Trial(method, setting, *sizes, *quality), reduced, result.kept_rows, result.losses)
    intents, rows = result.all_intents(progress), result.context.rows
    kept = largest_within(rows, intents, progress)
    lost = losses(rows, kept)
    trial = Trial(method, setting, None, None, len(intents), mean(lost), 1 - mean(lost > 0), 0)
    return Outcome(trial, unnamed(intents, result.context), kept, lost)


def size_of(context: Context, progress: Progress) -> int | None:
    try:
        return count_concepts(context, limit=MOST_COUNTED, progress=progress)
    except TooManyConceptsError:
        return None


def with_rules(trial: Trial, check: RuleCheck) -> Trial:
    return replace(trial, rules=check.rule_count, fidelity=check.fidelity)


def run_trials(
    original: Context,
    candidates: Iterable[Candidate],
    rules: RuleKind | None,
    most_with_rules: int,
    progress: Progress,
) -> Iterator[list[Trial]]:
    """Yield all that is known after each step. Each method's candidates should come smallest first."""
    trials: list[Trial] = []
    contexts: list[Context] = []
    sizes: dict[Hashable, int | None] = {}
    uncountable: set[str] = set()
    for candidate in candidates:
        trial, reduced, *_ = outcome_of(candidate, progress)
        if trial.concepts is None and trial.method not in uncountable:
            if reduced.version not in sizes:
                sizes[reduced.version] = size_of(reduced, progress)
            trial = replace(trial, concepts=sizes[reduced.version])
        if trial.concepts is None:
            uncountable.add(trial.method)
        trials.append(trial)
        contexts.append(reduced)
        yield [*trials]
    if rules is None:
        return
    checks: dict[Hashable, RuleCheck] = {}
    for size, index in sorted(
        (trial.concepts, index) for index, trial in enumerate(trials) if trial.concepts
    ):
        if size <= most_with_rules:
            if (version := contexts[index].version) not in checks:
                checks[version] = check_rules(original, contexts[index], rules, progress)
            trials[index] = with_rules(trials[index], checks[version])
            yield [*trials]
