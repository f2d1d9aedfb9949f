"""Attribute exploration (Ganter): the next thing to ask, given the examples and the accepted rules."""

import numpy as np

from fcastudio.engine import bits
from fcastudio.engine.bits import Bits, Integers
from fcastudio.engine.progress import Progress, silent
from fcastudio.engine.rules.basis import basis_batches, consequences
from fcastudio.engine.rules.rule import Rule, Rules


def next_question(accepted: Rules, *, progress: Progress = silent) -> Rule | None:
    """A least implication that holds in `accepted.context` but does not follow; None once all do.

    The accepted rules must hold there. Questions on the first attributes come first, and a conclusion holds
    only what is not known to follow.
    """
    context = accepted.context
    order = np.arange(len(context.attributes))[::-1]
    return next(
        (batch[0] for batch in basis_batches(context, known=accepted, order=order, progress=progress)), None
    )


def broken_by(rules: Rules, row: Bits) -> Integers:
    """The indices of the rules that an object with these attributes would break."""
    return np.flatnonzero(bits.is_subset(rules.premises, row) & ~bits.is_subset(rules.conclusions, row))


def shortest_premise(accepted: Rules, premise: Bits) -> Bits:
    """The premise without what follows from the rest of it, which makes a question easier to read."""
    kept = premise
    for attribute in bits.to_indices(premise)[::-1].tolist():
        rest = kept & ~bits.from_indices([attribute], len(accepted.context.attributes))
        if bits.is_subset(premise, consequences(accepted, rest)):
            kept = rest
    return kept
