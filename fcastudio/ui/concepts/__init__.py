"""The Lattice tab: the filter, the LStab histogram and the concept table, around the diagram."""
