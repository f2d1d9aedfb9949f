"""Measures of concepts, in one table for lists, colourings and plots."""

from fcastudio.engine.measures.catalog import DEFAULT_KEEP, MEASURES, Measure, measure
from fcastudio.engine.measures.values import Values

__all__ = ["DEFAULT_KEEP", "MEASURES", "Measure", "Values", "measure"]
