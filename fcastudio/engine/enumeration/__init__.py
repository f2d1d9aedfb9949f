"""Finding concepts, and the trail on which all kernels move through a context (see docs/algorithms.md)."""

from fcastudio.engine.enumeration.listing import concepts, count_concepts
from fcastudio.engine.enumeration.refusal import TooManyConceptsError

__all__ = ["TooManyConceptsError", "concepts", "count_concepts"]
