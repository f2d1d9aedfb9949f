"""Stability without the lattice: of given concepts, and the search for the most stable ones."""

from fcastudio.engine.stability.mining import StableConcepts, stable_concepts
from fcastudio.engine.stability.ranks import ranking
from fcastudio.engine.stability.scoring import score

__all__ = ["StableConcepts", "ranking", "score", "stable_concepts"]
