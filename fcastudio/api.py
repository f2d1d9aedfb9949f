"""The public names, as `import fcastudio as fca` offers them."""

from fcastudio.engine.concepts import Concept, Concepts
from fcastudio.engine.context import Context
from fcastudio.engine.errors import InputError, TooLargeError
from fcastudio.engine.neighbours import lower_neighbours, stability_bounds, upper_neighbours

__all__ = [
    "Concept",
    "Concepts",
    "Context",
    "InputError",
    "TooLargeError",
    "lower_neighbours",
    "stability_bounds",
    "upper_neighbours",
]
