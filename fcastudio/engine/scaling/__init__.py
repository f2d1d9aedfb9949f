"""Conceptual scaling: a many-valued table and a scale for each column give a context."""

from fcastudio.engine.scaling.scale import Scale, Scaling
from fcastudio.engine.scaling.scaled_table import ScaledTable
from fcastudio.engine.scaling.table import Column, Table

__all__ = ["Column", "Scale", "ScaledTable", "Scaling", "Table"]
