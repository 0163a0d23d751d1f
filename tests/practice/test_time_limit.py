import importlib
import sys
import time

import pytest

from teachlib.practice import check_function, time_limit

SLOW_MODULE = """
import sys, time
traced = sys._getframe().f_trace is not None
began = time.thread_time()
while time.thread_time() - began < 0.3:
    pass
"""


@pytest.fixture(autouse=True)
def short_limit(monkeypatch):
    monkeypatch.setattr(time_limit, "CPU_SECONDS", 0.1)


@pytest.fixture
def slow_module(tmp_path, monkeypatch):
    (tmp_path / "slow_module.py").write_text(SLOW_MODULE, encoding="utf-8")
    monkeypatch.syspath_prepend(tmp_path)
    yield
    del sys.modules["slow_module"]


def test_waiting_for_a_busy_machine_is_not_counted():
    def kept_waiting(x):
        time.sleep(0.3)
        return abs(x)

    assert check_function(kept_waiting, abs, [(-1,)])


@pytest.mark.parametrize("load", [__import__, importlib.import_module])
def test_importing_is_neither_counted_nor_traced(slow_module, load):
    def imports(x):
        load("slow_module")
        return abs(x)

    assert check_function(imports, abs, [(-1,)])
    assert not sys.modules["slow_module"].traced


def test_the_clock_runs_again_after_an_import_even_one_that_fails(slow_module):
    def loops(x):
        try:
            import slow_module  # noqa: F401, I001
            import no_such_module  # noqa: F401
        except ImportError:
            while True:
                x += 1

    assert check_function(loops, abs, [(-1,)]).mistake == "never ends"


def test_a_loop_that_sleeps_is_stopped(monkeypatch):
    def sleeps(x):
        while True:
            time.sleep(0.05)

    monkeypatch.setattr(time_limit, "WALL_SECONDS", 0.3)
    assert check_function(sleeps, abs, [(-1,)]).mistake == "never ends"
