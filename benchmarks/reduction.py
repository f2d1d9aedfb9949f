"""Reduction against its targets: python benchmarks/reduction.py"""

import time

import numpy as np
from timing import SHARED, in_new_process, peak_megabytes, timed

import fcastudio as fca
from fcastudio.engine.reduction import warm_up

FILES = {"Wine": "paper/wine.cxt", "Water": "paper/water.cxt", "Mushroom": "bench/mushroom.dat"}
WEIGHTS = np.random.default_rng(1).random(100)

# The data, the function, its arguments, and the target in seconds.
CASES = [
    ("Mushroom", "jbos", {"epsilon": 1}, 0.3),
    ("Mushroom", "jbos", {"epsilon": 117 / 119}, 0.3),
    ("Mushroom", "jbos", {"epsilon": 0.8}, 0.3),
    (100_000, "jbos", {"epsilon": 0.95, "weights": WEIGHTS}, 10),
    (100_000, "jbos", {"epsilon": 0.7, "weights": WEIGHTS}, 10),
    (100_000, "jbos", {"epsilon": 0.5, "alpha": 2, "weights": WEIGHTS}, 10),
    (100_000, "jbos", {"epsilon": 0.1, "weights": WEIGHTS}, 10),
    (100_000, "jbos", {"epsilon": 0.9, "weights": WEIGHTS**8}, 10),
    (200_000, "jbos", {"epsilon": 0.7, "weights": WEIGHTS}, None),
    ("Wine", "sweep", {"alpha": 26}, 0.5),
    ("Water", "sweep", {"alpha": 63, "rules": None}, 10),
    ("Wine", "reduce_to", {"max_loss": 0.1784}, 10),
    ("Water", "reduce_to", {"max_loss": 0.2158}, None),
    ("Mushroom", "reduce_to", {"max_loss": 0.2}, None),
    ("Mushroom", "reduce_to", {"max_concepts": 50}, None),
    ("Wine", "compare_reductions", {}, None),
    ("Mushroom", "compare_reductions", {}, None),
]


def load(data):
    if data in FILES:
        return fca.read_context(SHARED / FILES[data])
    return fca.Context(np.random.default_rng(0).integers(0, 2, (data, 100), np.bool_))


def measure(data, function, arguments):
    context = load(data)
    warm_up()
    fca.jbos(fca.Context([[1]]), 1).fidelity()
    wall, processor = time.perf_counter(), time.process_time()
    result, seconds = timed(lambda: getattr(fca, function)(context, **arguments))
    busy = (time.process_time() - processor) / (time.perf_counter() - wall)
    if isinstance(result, list):
        outcome = f"{len(result)} trials"
    elif function == "reduce_to":
        outcome = f"{fca.count_concepts(result.context):,} concepts, loss {result.descriptive_loss:.4f}"
    else:
        outcome = f"{len(result.context.objects):,} groups"
    return f"{seconds:7.3f} s ({seconds * busy:6.3f} CPU) {peak_megabytes():5.0f} MB  {outcome}"


if __name__ == "__main__":
    for data, function, arguments, target in CASES:
        shown = ", ".join(f"{name}={value:.4g}" for name, value in arguments.items() if np.isscalar(value))
        figures = in_new_process(measure, data, function, arguments)
        print(f"{data!s:9}{function:19}{shown:22}target {target or '–':>3}  {figures}", flush=True)
