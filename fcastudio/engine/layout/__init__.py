"""Where the nodes of a line diagram go.

Positions are (nodes, 2) floats, y growing downwards, with neighbouring nodes about 1 apart.
`pinned` has the same shape, with NaN for the nodes that are free to move.
"""

import numpy as np

from fcastudio.engine.bits import Floats
from fcastudio.engine.errors import InputError
from fcastudio.engine.layout.additive import large_additive
from fcastudio.engine.layout.extensions import opposed_extensions, turned
from fcastudio.engine.layout.layered import layered
from fcastudio.engine.layout.pins import are_most, fit, is_pinned, made_valid, usable_pins
from fcastudio.engine.layout.search import Search, is_searchable
from fcastudio.engine.order import Order
from fcastudio.engine.progress import Progress, silent

LAYOUTS = {"best": "Best", "layered": "Layered", "additive": "Additive", "dimension": "Two-dimensional"}


def quick_layout(order: Order, pinned: Floats | None = None) -> Floats:
    """The layered drawing: at once, at any size, and with nothing to compile."""
    drawing = layered(order.edges, len(order))
    return drawing if pinned is None else fit(drawing, usable_pins(pinned, order.edges), order.edges)


def layout(
    order: Order, method: str = "best", *, pinned: Floats | None = None, progress: Progress = silent
) -> Floats:
    """The drawing by one of `LAYOUTS`. The same input always gives the same positions."""
    if method not in LAYOUTS:
        raise InputError(f"There is no layout called {method!r}. Choose from: {', '.join(LAYOUTS)}.")
    edges, size = order.edges, len(order)
    searchable = is_searchable(edges, size)
    if method == "layered" or size <= 2 or (method == "best" and not searchable):
        return quick_layout(order, pinned)
    pins = np.full((size, 2), np.nan) if pinned is None else usable_pins(pinned, edges)
    if not searchable and method == "additive":
        drawing = large_additive(order, layered(edges, size), progress)
    elif not searchable:
        drawing = turned(opposed_extensions(edges, size, seed=0))
    elif method == "best":
        return _best(Search(edges, size, progress), pins)
    else:
        search = Search(edges, size, progress)
        drawing = search.additive() if method == "additive" else search.dimension()
    return fit(drawing, pins, edges)


def warm_up() -> None:
    """Compile the kernels, or load them from the cache."""
    Search(np.array([[0, 1], [0, 2]]), 3, silent).best()


def _best(search: Search, pins: Floats) -> Floats:
    edges, held = search.structure.edges, is_pinned(pins)
    drawing = fit(layered(edges, len(pins)) if are_most(held) else search.best(), pins, edges)
    return made_valid(search.polished(drawing, ~held), pins, edges) if held.any() else drawing
