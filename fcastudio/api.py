"""The public names, as `import fcastudio as fca` offers them."""

from fcastudio.engine.concepts import Concept, Concepts
from fcastudio.engine.context import Context
from fcastudio.engine.errors import InputError, TooLargeError
from fcastudio.engine.neighbours import lower_neighbours, stability_bounds, upper_neighbours
from fcastudio.engine.scaling import Scale, Scaling
from fcastudio.formats.reading import open_project, read_context, read_text
from fcastudio.formats.results import write_results
from fcastudio.formats.writing import write_context

__all__ = [
    "Concept",
    "Concepts",
    "Context",
    "InputError",
    "Scale",
    "Scaling",
    "TooLargeError",
    "lower_neighbours",
    "open_project",
    "read_context",
    "read_text",
    "stability_bounds",
    "upper_neighbours",
    "write_context",
    "write_results",
]
