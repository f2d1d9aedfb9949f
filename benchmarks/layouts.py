"""How well and how fast the layouts draw.

    python benchmarks/layouts.py [peers] [untuned] [speed] [--layout best] [--dimdraw PYTHON]

`--dimdraw` names an interpreter that has odis-python, to score DimDraw on the untuned contexts too.
odis is under the GPL, so keep it in an environment of its own.
"""

import argparse
import csv
import json
import runpy
import subprocess
import tempfile
import time
from collections import Counter
from pathlib import Path

import numpy as np
from timing import SHARED, timed

import fcastudio as fca
from fcastudio.engine.layout import LAYOUTS, layout, quick_layout, warm_up
from fcastudio.engine.order import order_of

COLUMNS = ("crossings", "collisions", "crowded", "slopes", "upside_down")
DIMDRAW = """
import json, sys, odis
drawing = odis.FormalContext.from_file(sys.argv[1]).draw("dimdraw")
print(json.dumps([drawing.coordinates, drawing.edges]))
"""

score_diagram = runpy.run_path(str(SHARED.parent / "tools" / "score_diagram.py"))["score"]


def score(positions, edges):
    return score_diagram({"nodes": [{"x": x, "y": y} for x, y in positions], "edges": edges})


def dimdraw_score(context, python):
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "context.cxt")
        fca.write_context(fca.Context(context.matrix), path)
        positions, edges = json.loads(subprocess.check_output([python, "-c", DIMDRAW, path]))
    return score(positions, [(upper, lower) for lower, upper in edges])


def peer_scores():
    scores = {}
    with (SHARED / "layout-peers.tsv").open(encoding="utf-8") as file:
        for row in csv.DictReader(file, delimiter="\t"):
            figures = {column: int(row.get(column, 0)) for column in COLUMNS}
            scores.setdefault(row["file"], {})[row["layout"]] = figures
    return scores


def fingerprint(context):
    """Equal for contexts with the same lattice, of which the shared data has many."""
    order = order_of(fca.lattice(context))
    return tuple(sorted(np.bincount(order.edges.ravel())))


def real_contexts():
    with (SHARED / "expected.tsv").open(encoding="utf-8") as file:
        for row in csv.DictReader(file, delimiter="\t"):
            if row["concepts"] and 15 <= int(row["concepts"]) <= 80:
                yield row["file"], fca.read_context(SHARED / row["file"])


def made_contexts():
    """Random tables, and random parts of Mushroom."""
    mushroom = fca.read_context(SHARED / "bench" / "mushroom.dat").matrix
    for seed in range(12):
        generator = np.random.default_rng(seed)
        yield f"random {seed}", fca.Context(generator.random((8 + seed, 7 + seed % 4)) < 0.4)
        part = mushroom[generator.choice(len(mushroom), 20)]
        varied = np.flatnonzero((part.sum(axis=0) > 2) & (part.sum(axis=0) < 17))
        yield f"part of mushroom {seed}", fca.Context(part[:, generator.choice(varied, 8 + seed % 5, False)])


def untuned(contexts):
    seen = {fingerprint(fca.read_context(SHARED / name)) for name in peer_scores()}
    for name, context in contexts:
        if 15 <= fca.count_concepts(context) <= 80 and fingerprint(context) not in seen:
            seen.add(fingerprint(context))
            yield name, context


def compare(cases, method):
    """Each case is a name, a context and the scores of some peers."""
    print(f"\n{'':32}{'nodes':>6}{'wall s':>8}{'CPU s':>7}  {' / '.join(COLUMNS)}")
    totals = {}
    for name, context, peers in cases:
        order = order_of(fca.lattice(context))
        wall, cpu = time.perf_counter(), time.process_time()
        positions = layout(order, method)
        wall, cpu = time.perf_counter() - wall, time.process_time() - cpu
        scores = {method: score(positions, order.edges), **peers}
        for drawer, figures in scores.items():
            totals.setdefault(drawer, Counter()).update(figures)
        print(f"{Path(name).name:32}{len(order):6}{wall:8.2f}{cpu:7.2f}  {side_by_side(scores)}", flush=True)
    print(f"{'total':55}{side_by_side(totals)}")


def side_by_side(scores):
    cells = (f"{name} {'/'.join(str(row[column]) for column in COLUMNS)}" for name, row in scores.items())
    return "".join(f"{cell:28}" for cell in cells).rstrip()


def speed():
    print(
        f"\nWall seconds for Mushroom's concepts of most support\n{'nodes':>6}{'edges':>8}{'quick':>11}",
        end="",
    )
    print("".join(f"{name:>11}" for name in ("90% pinned", *LAYOUTS)))
    context = fca.read_context(SHARED / "bench" / "mushroom.dat")
    concepts = fca.concepts(context, min_support=200)
    for size in (30, 100, 200, 2000, 20_000):
        order = order_of(fca.score(context, concepts.intents[np.argsort(-concepts.support)[:size]]))
        print(f"{len(order):6}{len(order.edges):8}" + "".join(f"{seconds:11.3f}" for seconds in times(order)))


def times(order):
    pinned, seconds = timed(lambda: quick_layout(order))
    yield seconds
    pinned[::10] = np.nan
    yield timed(lambda: quick_layout(order, pinned))[1]
    for method in LAYOUTS:
        yield timed(lambda method=method: layout(order, method))[1]


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("parts", nargs="*", default=["peers", "untuned", "speed"])
    parser.add_argument("--layout", choices=LAYOUTS, default="best")
    parser.add_argument("--dimdraw", metavar="PYTHON")
    options = parser.parse_args()

    def with_dimdraw(name, context):
        return name, context, {"dimdraw": dimdraw_score(context, options.dimdraw)} if options.dimdraw else {}

    warm_up()
    if "peers" in options.parts:
        cases = ((name, fca.read_context(SHARED / name), peers) for name, peers in peer_scores().items())
        compare(cases, options.layout)
    if "untuned" in options.parts:
        for contexts in (real_contexts(), made_contexts()):
            compare((with_dimdraw(*case) for case in untuned(contexts)), options.layout)
    if "speed" in options.parts:
        speed()


if __name__ == "__main__":
    main()
