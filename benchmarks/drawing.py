"""How fast the diagram panel draws: python benchmarks/drawing.py [CONTEXT]

It opens the real window, on the display if there is one. Times are wall times.
"""

import sys
import time
from statistics import median

import numpy as np
from PySide6.QtCore import QEventLoop, QPoint, QPointF, Qt, QTimer
from PySide6.QtGui import QWheelEvent
from PySide6.QtWidgets import QApplication
from timing import SHARED

from fcastudio.engine.context import Context
from fcastudio.formats.reading import open_project
from fcastudio.project.project import Project
from fcastudio.project.sheet import Sheet
from fcastudio.ui import app, launch
from fcastudio.ui.main_window import MainWindow

MUSHROOM = SHARED / "contexts/concepts/mushroom.cxt"
FRAMES = 120


def wait_until(condition):
    """Seconds until it holds, and the longest stall of the window meanwhile."""
    loop, timer = QEventLoop(), QTimer(interval=1, timerType=Qt.TimerType.PreciseTimer)
    ticks = [time.perf_counter()]
    timer.timeout.connect(lambda: (ticks.append(time.perf_counter()), condition() and loop.quit()))
    timer.start()
    loop.exec()
    timer.stop()
    return ticks[-1] - ticks[0], max(np.diff(ticks))


def settle(window):
    panel = window.lattice.diagram
    return wait_until(lambda: not window.workspace.jobs.is_busy() and panel.canvas.is_settled)


def frame_times(window, gesture):
    """Of a gesture's steps, each with its repaint."""
    times = []
    for step in range(FRAMES):
        start = time.perf_counter()
        gesture(window.lattice.diagram.canvas, step)
        QApplication.processEvents()
        times.append(time.perf_counter() - start)
    return f"{1 / np.mean(times):4.0f} fps (slowest frame {1e3 * max(times):.0f} ms)"


def pan(canvas, step):
    camera = canvas.camera
    canvas.look_through(
        camera._replace(origin=camera.origin + 4 * np.array([np.cos(step / 9), np.sin(step / 9)]))
    )


def zoom(canvas, step):
    point, turn = QPointF(*canvas.middle), QPoint(0, 30 if step % 60 < 30 else -30)
    buttons = Qt.MouseButton.NoButton, Qt.KeyboardModifier.NoModifier, Qt.ScrollPhase.NoScrollPhase
    QApplication.sendEvent(canvas.viewport(), QWheelEvent(point, point, QPoint(), turn, *buttons, False))


def gestures(window):
    panel, document = window.lattice.diagram, window.workspace.document
    for count in 30, 200, 2_000, 20_000:
        document.change_settings("", "filter", top=count)
        shown, stall = wait_until(lambda: panel.is_current)
        finished, later_stall = settle(window)
        print(
            f"{count:6,} concepts, {len(panel.canvas.diagram.edges):7,} edges: shown in {shown:.3f} s, "
            f"final in {shown + finished:.2f} s, longest stall {1e3 * max(stall, later_stall):.0f} ms"
        )
        print(f"       pan {frame_times(window, pan)}, zoom {frame_times(window, zoom)}", end="")
        print(f", sharp {settle(window)[0]:.2f} s later")


def follow_times(window, edits):
    times = []
    for edit in edits:
        window.workspace.document.apply("", edit)
        times.append(wait_until(lambda: window.lattice.diagram.is_current)[0])
    return f"median {1e3 * median(times):.0f} ms, slowest {1e3 * max(times):.0f} ms"


def main():
    launch.share_interpreter_with_workers(app.application())
    window = MainWindow()
    window.resize(1366, 768)
    window.show()
    document = window.workspace.document
    document.open(open_project(sys.argv[1] if len(sys.argv) > 1 else MUSHROOM), "")
    settle(window)
    gestures(window)
    document.change_settings("", "filter", top=200)
    settle(window)
    ranked = window.workspace.results.analysis.listed_concepts().lstab
    moves = [
        lambda project, at=at: project.with_settings("filter", min_lstab=float(at))
        for at in ranked[150:190:2]
    ]
    print("threshold moved, 150 to 190 concepts:", follow_times(window, moves))

    crosses = np.random.default_rng(0).random((30, 12)) < 0.47
    document.open(Project(Sheet.from_source(Context(crosses))).with_settings("filter", top=200), "")
    settle(window)
    edits = [
        lambda project, row=row: project.with_sheet(project.sheet.with_crosses([row], [row % 12], None))
        for row in range(20)
    ]
    print(f"cell edited, {len(window.lattice.diagram.canvas.diagram)} concepts:", follow_times(window, edits))
    window.workspace.jobs.shut_down()


if __name__ == "__main__":
    main()
