import threading
import time

import pytest

from fcastudio import InputError
from fcastudio.ui.jobs import JobRunner


@pytest.fixture
def jobs(qtbot):
    runner = JobRunner()
    yield runner
    runner.shut_down()


def endless(progress):
    while True:
        progress("Waiting", None)
        time.sleep(0.001)


def test_work_runs_on_another_thread_and_results_come_back_on_this_one(jobs, qtbot):
    seen = []
    jobs.submit(
        "a", lambda _: threading.get_ident(), lambda worker: seen.extend([worker, threading.get_ident()])
    )
    qtbot.waitUntil(lambda: not jobs.is_busy())
    assert seen[0] != seen[1] == threading.get_ident()


def test_only_the_newest_job_is_heard(jobs, qtbot):
    seen, release = [], threading.Event()
    jobs.submit("a", lambda _: release.wait() and "deaf to the cancel", seen.append)
    jobs.submit("a", lambda _: "skipped", seen.append)
    jobs.submit("a", lambda _: "newest", seen.append)
    release.set()
    qtbot.waitUntil(lambda: not jobs.is_busy())
    assert seen == ["newest"]


def test_a_result_already_on_its_way_is_dropped(jobs, qtbot):
    seen = []
    jobs.submit("a", lambda _: "stale", seen.append)
    time.sleep(0.05)
    jobs.submit("a", lambda _: "fresh", seen.append)
    qtbot.waitUntil(lambda: not jobs.is_busy())
    assert seen == ["fresh"]


def test_a_stream_delivers_in_sequence(jobs, qtbot):
    seen = []
    jobs.stream("a", lambda _: range(3), seen.append, on_end=lambda: seen.append("end"))
    qtbot.waitUntil(lambda: not jobs.is_busy())
    assert seen == [0, 1, 2, "end"]


def test_cancel_spares_background_jobs(jobs, qtbot):
    seen = []
    jobs.submit("front", endless, seen.append, on_cancel=lambda: seen.append("cancelled"))
    jobs.submit("back", endless, seen.append, background=True)
    jobs.cancel_visible()
    qtbot.waitUntil(lambda: not jobs.is_busy("front"))
    assert seen == ["cancelled"]
    assert jobs.is_busy("back")


def test_bad_input_is_announced(jobs, qtbot):
    def refuse(_):
        raise InputError("No.")

    with qtbot.waitSignal(jobs.failed) as heard:
        jobs.submit("a", refuse, print)
    assert heard.args == ["No."]


def test_a_fault_in_a_job_is_not_swallowed(jobs, qtbot):
    errors = []
    with qtbot.captureExceptions() as raised:
        jobs.submit("a", lambda _: 1 / 0, print, on_error=errors.append)
        qtbot.waitUntil(lambda: not jobs.is_busy())
    assert [kind for kind, _, _ in raised] == [ZeroDivisionError]
    assert "unexpectedly" in str(errors[0])
