"""The public names, as `import fcastudio as fca` offers them."""

from fcastudio.engine.concepts import Concept, Concepts, ScoredConcepts
from fcastudio.engine.context import Context
from fcastudio.engine.enumeration import TooManyConceptsError, concepts, count_concepts
from fcastudio.engine.errors import InputError, TooLargeError
from fcastudio.engine.lattice import Lattice, lattice
from fcastudio.engine.neighbours import lower_neighbours, stability_bounds, upper_neighbours
from fcastudio.engine.scaling import Scale, Scaling
from fcastudio.engine.simplification import Arrows, Simplification, arrow_relations, clarify, reduce_context
from fcastudio.engine.stability import StableConcepts, ranking, score, stable_concepts
from fcastudio.formats.picture import Picture, draw, notebook_svg
from fcastudio.formats.reading import open_project, read_context, read_text
from fcastudio.formats.results import write_results
from fcastudio.formats.writing import write_context

__all__ = [
    "Arrows",
    "Concept",
    "Concepts",
    "Context",
    "InputError",
    "Lattice",
    "Picture",
    "Scale",
    "Scaling",
    "ScoredConcepts",
    "Simplification",
    "StableConcepts",
    "TooLargeError",
    "TooManyConceptsError",
    "arrow_relations",
    "clarify",
    "concepts",
    "count_concepts",
    "draw",
    "lattice",
    "lower_neighbours",
    "open_project",
    "ranking",
    "read_context",
    "read_text",
    "reduce_context",
    "score",
    "stability_bounds",
    "stable_concepts",
    "upper_neighbours",
    "write_context",
    "write_results",
]

# Set here, since the engine knows nothing of figures.
ScoredConcepts._repr_svg_ = notebook_svg  # type: ignore[attr-defined]
