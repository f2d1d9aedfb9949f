"""The engine benchmark's contexts, and what other tools took on them."""

from functools import partial

import numpy as np
from timing import SHARED

import fcastudio as fca
from fcastudio.engine import bits
from fcastudio.engine.names import NumberedNames

# Each peer's time as a multiple of pyfim's fpgrowth on the same input and the same two cores: the fastest
# tool for all concepts (In-Close4, eclat or LCM), FCA4J for concepts and edges, Sofia for the top 1,000 by Δ.
# On random data exact LStab is far more work than Δ, so Sofia is no measure there.
PEERS = {
    "mushroom": (0.44, 5.2, 0.33),
    "nursery": (0.61, 16, 1.1),
    "random-1000x60": (0.38, 2.0, None),
    "random-300x100": (0.31, 1.0, None),
    "sparse-20000x500": (0.53, 63, 20),
    "chess": (1.0, None, 0.46),
}

MIN_SUPPORT = {"chess": 1598, "plants": 2500, "planted-100k": 1000, "dense-5000x40": 1500}

# The sum of the 1,000 highest LStab, from an independent program.
TOP_SUMS = {
    "mushroom": 275756.338,
    "nursery": 462018.167,
    "chess": 114643.885,
    "plants": 296664.19,
    "water": 10914.515,
}

FILES = {name: f"bench/{name}.dat" for name in PEERS} | {
    "plants": "uci/plants.data",
    "water": "paper/water.cxt",
    "wine": "paper/wine.cxt",
}


def generated(objects, attributes, draw):
    """`draw(rng, shape)` gives some rows. They come in blocks, which keeps the peak memory the job's own."""
    rng, block = np.random.default_rng(1), 2_000_000 // attributes
    shapes = [(min(block, objects - start), attributes) for start in range(0, objects, block)]
    rows = np.concatenate([bits.pack(draw(rng, shape)) for shape in shapes])
    return fca.Context.from_rows(rows, NumberedNames("g", objects), NumberedNames("m", attributes))


def random(objects, attributes, density):
    return generated(objects, attributes, lambda rng, shape: rng.random(shape) < density)


def baskets(objects, attributes):
    """A few attributes are common, and most are rare."""
    return random(objects, attributes, 0.8 / np.arange(2, attributes + 2) ** 0.9)


def planted(objects):
    """Each object has one or two of 30 patterns of about 10 attributes, with 5% lost and 2% added."""
    patterns = np.random.default_rng(0).random((30, 100)) < 0.1

    def draw(rng, shape):
        first, second = patterns[rng.integers(30, size=(2, shape[0]))]
        crosses = first | (second & (rng.random((shape[0], 1)) < 0.5))
        return (crosses & (rng.random(shape) > 0.05)) | (rng.random(shape) < 0.02)

    return generated(objects, 100, draw)


def reordered(name, copies):
    context = load(name)
    return context.with_objects(
        np.random.default_rng(0).permutation(np.arange(len(context.objects)).repeat(copies))
    )


MADE = {
    "mushroom-shuffled": partial(reordered, "mushroom", 1),
    "mushroom-x10": partial(reordered, "mushroom", 10),
    "random-10000x60": partial(random, 10_000, 60, 0.2),
    "sparse-200000x500": partial(random, 200_000, 500, 0.01),
    "baskets-50000x3000": partial(baskets, 50_000, 3000),
    "tall-200000x16": partial(random, 200_000, 16, 0.4),
    "wide-30x3000": partial(random, 30, 3000, 0.25),
    "dense-5000x40": partial(random, 5000, 40, 0.8),
    "planted-100k": partial(planted, 100_000),
    "planted-1m": partial(planted, 1_000_000),
    "small-10x8": partial(random, 10, 8, 0.5),
    "dense-100x100": partial(random, 100, 100, 0.9),
    "contranominal-60": lambda: fca.Context(~np.eye(60, dtype=bool)),
}


def load(name):
    return MADE[name]() if name in MADE else fca.read_context(SHARED / FILES[name])
