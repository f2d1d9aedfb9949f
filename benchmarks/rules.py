"""Time the canonical basis beside pyfim, and the other kinds of rules.

    pip install pyfim
    python benchmarks/rules.py

The kernels are compiled, and the context's columns are not yet cached. "lead" is how many times faster we
are than the best peer. Its time is scaled by pyfim's in this run where that ratio is known and pyfim is
installed. The exit status is 1 where a size is wrong or a lead is under 2.
"""

import importlib.util
import sys
import time

import numpy as np
from timing import SHARED, timed

import fcastudio as fca
from fcastudio.engine import bits
from fcastudio.engine.rules import warm_up

# The size of the basis; the seconds of the best peer (fcaR, FCA4J), and those as a multiple of pyfim's.
BASES = {
    "bench/mushroom.dat": (2323, 0.91, 3.5),
    "bench/nursery.dat": (1248, 0.20, 3.9),
    "bench/mushroom-500.dat": (7611, 0.23, None),
    "paper/wine.cxt": (2210, None, None),
    "contexts/conexp-clj/endos.cxt": (536, None, None),
    "paper/water.cxt": (None, None, None),
    "bench/random-1000x60.dat": (None, None, None),
}
OTHER_KINDS = {
    "proper premises": fca.proper_premises,
    "association rules, 1%": lambda context: fca.association_rules(context, len(context.objects) // 100),
    "near misses": fca.near_misses,
}


def time_rules(find, context):
    rules, seconds = timed(
        lambda: find(fca.Context.from_rows(context.rows, context.objects, context.attributes))
    )
    return len(rules), seconds


def pyfim_seconds(context):
    import fim

    rows = [bits.to_indices(row).tolist() for row in context.rows]
    return timed(lambda: fim.fpgrowth(rows, target="c", supp=-1, zmin=0, report="#"), runs=5)[1]


def report_basis(name):
    """Print one row, and return whether it meets its targets."""
    expected, peer, multiple = BASES[name]
    context = fca.read_context(SHARED / name)
    size, seconds = time_rules(fca.canonical_basis, context)
    row = f"{'basis':22} {name:30} {size:>9,} {seconds:8.4f} s"
    if multiple and importlib.util.find_spec("fim"):
        yardstick = pyfim_seconds(context)
        peer, row = multiple * yardstick, f"{row}  pyfim {yardstick:.3f} s"
    is_right = expected in (None, size)
    print(
        row + (f"  lead {peer / seconds:.1f}" if peer else "") + ("" if is_right else "  WRONG"), flush=True
    )
    return is_right and (peer is None or peer >= 2 * seconds)


def longest_silence(seconds=3):
    """How long a cancel may wait, in a basis that would never end."""
    context, calls = fca.Context(np.random.default_rng(0).random((200, 150)) < 0.6), [time.perf_counter()]

    def progress(stage, fraction):
        calls.append(time.perf_counter())
        if calls[-1] - calls[0] > seconds:
            raise TimeoutError

    try:
        fca.canonical_basis(context, progress=progress)
    except TimeoutError:
        return np.diff(calls).max()


def main():
    warm_up()
    met = [report_basis(name) for name in BASES]
    for name in ("bench/mushroom.dat", "paper/wine.cxt"):
        context = fca.read_context(SHARED / name)
        for kind, find in OTHER_KINDS.items():
            size, seconds = time_rules(find, context)
            print(f"{kind:22} {name:30} {size:>9,} {seconds:8.4f} s", flush=True)
    print(f"longest wait for a cancel: {1000 * longest_silence():.0f} ms")
    return 0 if all(met) else 1


if __name__ == "__main__":
    sys.exit(main())
