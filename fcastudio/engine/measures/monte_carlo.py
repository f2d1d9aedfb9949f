"""Stability estimated from random subsets of the extent, as much of the literature does."""

import numpy as np

from fcastudio.engine import bits
from fcastudio.engine.bits import Bits, Floats
from fcastudio.engine.concepts import Concepts
from fcastudio.engine.context import Context
from fcastudio.engine.measures.values import Values
from fcastudio.engine.progress import Progress

SUBSETS = 10_000
# The normal quantile for a confidence of 95%.
QUANTILE = 1.959964
# A random subset misses more objects than this with a chance below 2⁻⁶⁴, so they need not be drawn.
LARGEST_GAP = 64


def monte_carlo(concepts: Concepts, progress: Progress, seed: int = 0) -> Values:
    """The share of random subsets that give the intent, with Wilson's 95% confidence interval."""
    shares = np.zeros(len(concepts))
    for index, intent in enumerate(concepts.intents):
        progress("Drawing random subsets", index / len(concepts))
        shares[index] = _successes(concepts.context, intent, seed) / SUBSETS
    return Values(shares, 1 - _upper_limit(1 - shares), _upper_limit(shares))


def _successes(context: Context, intent: Bits, seed: int) -> int:
    """A subset gives the intent if, for each other attribute, it holds an object that lacks it."""
    extent = context.extent_of(intent)
    gaps = extent & ~context.columns[~bits.unpack(intent, len(context.attributes))]
    gaps = gaps[bits.count(gaps) <= LARGEST_GAP]
    union = np.bitwise_or.reduce(gaps, axis=0)
    words = np.flatnonzero(union)
    members = bits.unpack(gaps[:, words], 64 * len(words))[:, bits.to_indices(union[words])]
    # Bit j of an object's row says whether subset j holds it. Each concept has random numbers of its own.
    generator = np.random.PCG64([seed, *intent.tolist()])
    drawn = generator.random_raw((members.shape[1], bits.word_count(SUBSETS)))
    succeeding = bits.full(SUBSETS)
    for gap in members:
        succeeding &= np.bitwise_or.reduce(drawn[gap], axis=0)
    return int(bits.count(succeeding))


def _upper_limit(share: Floats) -> Floats:
    pull = QUANTILE**2 / SUBSETS
    limit = (share + pull / 2 + np.sqrt(pull * share * (1 - share) + pull**2 / 4)) / (1 + pull)
    return np.clip(limit, share, 1)
