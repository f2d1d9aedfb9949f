"""Keep nodes off edges that do not end in them, where they would seem to be joined."""

import numpy as np

from fcastudio.engine.bits import Booleans, Floats, Integers

REACH = 0.012  # of the drawing's longer side
CLEARANCE = 0.7  # between two nodes


def nudged_off_edges(positions: Floats, edges: Integers, farthest: float) -> Floats:
    """Shift sideways each node that lies on an edge, as little as does the most good."""
    reach = REACH * np.ptp(positions, axis=0).max()
    offsets = farthest * np.array([0, 1, -1, 2, -2, 3, -3]) / 3
    positions = positions.copy()
    uppers, lowers = edges.T
    lying = _on_edges(positions[:, None], positions[uppers], positions[lowers], reach).any(axis=1)
    for node in np.flatnonzero(lying).tolist():
        own = (edges == node).any(axis=1)
        others, neighbours = np.delete(positions, node, axis=0), positions[edges[own].sum(axis=1) - node]
        spots = (positions[node] + offsets[:, None] * (1, 0))[:, None]
        faults = _on_edges(spots, positions[uppers[~own]], positions[lowers[~own]], reach).sum(axis=1)
        faults += _on_edges(others[:, None], spots[:, None], neighbours, reach).sum(axis=(1, 2))
        is_clear = np.linalg.norm(spots - others, axis=2).min(axis=1) >= CLEARANCE - 1e-9
        positions[node] = spots[np.argmin(np.where(is_clear, faults, np.inf)), 0]
    return positions


def _on_edges(points: Floats, starts: Floats, ends: Floats, reach: float) -> Booleans:
    """Broadcasts over all axes but the last."""
    run, fall = np.moveaxis(ends - starts, -1, 0)
    dx, dy = points[..., 0] - starts[..., 0], points[..., 1] - starts[..., 1]
    along, square = dx * run + dy * fall, run * run + fall * fall
    return (along > 0) & (along < square) & ((dx * fall - dy * run) ** 2 < reach**2 * square)
