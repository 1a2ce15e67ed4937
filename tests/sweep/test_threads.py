import threading
import time
from concurrent.futures import CancelledError

import pytest

from indicatrix.sweep.threads import in_order, stop_if_abandoned


@pytest.mark.parametrize("workers", [1, 2, 5])
def test_each_item_runs_once_on_at_most_that_many_threads(workers):
    runs = []

    def work(item):
        runs.append((item, threading.get_ident()))
        time.sleep(item % 3 / 1000)
        return -item

    assert list(in_order(work, range(60), workers)) == [-item for item in range(60)]
    items, threads = zip(*runs, strict=True)
    assert sorted(items) == list(range(60))
    assert len(set(threads)) <= workers


@pytest.mark.parametrize("failing", [0, 1, 17])
def test_an_error_reaches_the_caller_from_whichever_thread(failing):
    with pytest.raises(ZeroDivisionError):
        list(in_order(lambda item: 1 / (item - failing), range(40), 3))


def test_an_interrupt_stops_the_work_of_the_other_threads():
    begun, stopped = threading.Event(), []

    def work(item):
        if threading.current_thread() is threading.main_thread():
            begun.wait()
            raise KeyboardInterrupt
        begun.set()
        try:
            for _ in range(10_000):
                stop_if_abandoned()
                time.sleep(0.001)
        except CancelledError:
            stopped.append(item)
            raise

    with pytest.raises(KeyboardInterrupt):
        list(in_order(work, range(2), 2))
    assert stopped
    stop_if_abandoned()
