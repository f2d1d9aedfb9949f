"""An installed FCA Studio against this checkout: python benchmarks/installed.py PROGRAM

Needs X11 with a window manager, and xprop. The two take turns, so that other load falls on both alike.
"""

import os
import resource
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import numpy as np

import fcastudio as fca

RUNS = 7


def windows():
    return subprocess.check_output(["xprop", "-root", "_NET_CLIENT_LIST"])


def cpu_of_children():
    return sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2])


def until_window(command):
    """Wall seconds, until the window manager lists the window."""
    before = windows()
    with subprocess.Popen(["xprop", "-root", "-spy", "_NET_CLIENT_LIST"], stdout=subprocess.PIPE) as changes:
        changes.stdout.readline()
        start = time.perf_counter()
        with subprocess.Popen(command) as program:
            changes.stdout.readline()
            seconds = time.perf_counter() - start
            program.kill()
        changes.kill()
    while windows() != before:
        time.sleep(0.05)
    return seconds


def cpu_seconds(*words):
    def measure(command):
        before = cpu_of_children()
        subprocess.run([*command, *words], check=True, capture_output=True)
        return cpu_of_children() - before

    return measure


def main(program):
    commands = {"installed": [program], "checkout": [sys.executable, "-m", "fcastudio"]}
    for name, objects in ("small.cxt", 20), ("large.cxt", 1500):
        fca.write_context(fca.Context(np.random.default_rng(7).random((objects, 70)) < 0.3), name)
    measures = {
        "from the command to the window, wall s": until_window,
        "count 20 × 70, CPU s": cpu_seconds("concepts", "small.cxt", "--count"),
        "count 1,500 × 70, CPU s": cpu_seconds("concepts", "large.cxt", "--count"),
    }
    for title, measure in measures.items():
        # The first turn may compile.
        turns = [[measure(command) for command in commands.values()] for _ in range(RUNS + 1)][1:]
        medians = map(statistics.median, zip(*turns, strict=True))
        print(f"{title:42}", *(f"{name} {each:6.2f}  " for name, each in zip(commands, medians, strict=True)))
    print(f"load {os.getloadavg()[0]:.1f}")


if __name__ == "__main__":
    installed = Path(sys.argv[1]).resolve()
    with tempfile.TemporaryDirectory() as folder:
        os.chdir(folder)
        os.environ["FCASTUDIO_HOME"] = folder
        main(installed)
