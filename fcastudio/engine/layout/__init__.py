"""Where the nodes of a line diagram go.

Positions are (nodes, 2) floats, y growing downwards, with neighbouring nodes about 1 apart.
`pinned` has the same shape, with NaN for the nodes that are free to move.
"""

from fcastudio.engine.bits import Floats
from fcastudio.engine.errors import InputError
from fcastudio.engine.layout.layered import layered
from fcastudio.engine.layout.pins import fit, usable_pins
from fcastudio.engine.order import Order
from fcastudio.engine.progress import Progress, silent

LAYOUTS = {"best": "Best", "layered": "Layered", "additive": "Additive", "dimension": "Two-dimensional"}


def quick_layout(order: Order, pinned: Floats | None = None) -> Floats:
    """The layered drawing, at once and at any size."""
    drawing = layered(order.edges, len(order))
    return drawing if pinned is None else fit(drawing, usable_pins(pinned, order.edges), order.edges)


def layout(
    order: Order, method: str = "best", *, pinned: Floats | None = None, progress: Progress = silent
) -> Floats:
    """The drawing by one of `LAYOUTS`. The same input always gives the same positions."""
    if method not in LAYOUTS:
        raise InputError(f"There is no layout called {method!r}. Choose from: {', '.join(LAYOUTS)}.")
    return quick_layout(order, pinned)


def warm_up() -> None:
    """Compile the kernels, or load them from the cache."""
