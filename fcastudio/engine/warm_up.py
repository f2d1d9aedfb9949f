"""Compile the kernels of enumeration, the lattice and stability before they are needed."""

import numpy as np

from fcastudio.engine.context import Context
from fcastudio.engine.lattice import lattice
from fcastudio.engine.progress import Progress, silent
from fcastudio.engine.stability import stable_concepts


def warm_up(progress: Progress = silent) -> None:
    # Sparse and not too small, so that it needs every kernel.
    context = Context(np.eye(200, dtype=np.bool_))
    progress("Compiling", 0.0)
    stable_concepts(context)
    progress("Compiling", 0.7)
    lattice(context)
