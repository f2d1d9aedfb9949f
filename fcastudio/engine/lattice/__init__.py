"""The whole lattice: concepts, covering pairs and exact stability."""

from fcastudio.engine.lattice.building import Lattice, lattice

__all__ = ["Lattice", "lattice"]
