"""Additive drawings: a node's position is the sum of the vectors of its attributes."""

import numpy as np

from fcastudio.engine import bits
from fcastudio.engine.bits import Booleans, Floats
from fcastudio.engine.layout.levels import STAGE, has_bottom
from fcastudio.engine.order import Order
from fcastudio.engine.progress import Progress


def fanned_out(sets: Booleans, guide: Floats) -> Floats:
    """Whole vectors for these sets of nodes, spread from left to right as their nodes are in `guide`."""
    centres = (sets * guide[:, 0]).sum(axis=1) / sets.sum(axis=1)
    runs = np.argsort(np.argsort(centres, kind="stable")) - len(sets) // 2
    return sets.T @ np.column_stack([runs, np.full(len(sets), 3.0)])


def large_additive(order: Order, guide: Floats, progress: Progress) -> Floats:
    """With no search: each attribute points towards its concepts in `guide`."""
    positions = np.zeros((len(order), 2))
    columns = bits.transpose(order.concepts.intents, len(order.concepts.context.attributes))
    columns = columns[np.unique(bits.keys(columns), return_index=True)[1]]
    # Uneven lengths keep different sums apart.
    for index, jitter in enumerate(np.random.default_rng(0).uniform(0.8, 1.2, (len(columns), 2))):
        progress(STAGE, index / len(columns))
        nodes = bits.to_indices(columns[index])
        if len(nodes) and nodes[0] > 0:
            positions[nodes] += jitter * (guide[nodes, 0].mean() + jitter[1] - 1, 1)
    if has_bottom(order.edges, len(order)):
        positions[-1] = 0, 1.1 * positions[:-1, 1].max(initial=0) + 1
    # Sums gather in the middle, so they need far more room than rows do.
    span = np.ptp(positions, axis=0)
    return positions * np.maximum(len(order) ** 0.8 / np.where(span > 0, span, 1), (0, 1))
