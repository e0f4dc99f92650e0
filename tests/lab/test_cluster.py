"""Runs on a real Dask scheduler with two worker processes, all on loopback."""

import json
import os
import signal
import socket
import subprocess
import sys
import time
from contextlib import ExitStack, contextmanager

import pytest

import playspec
from lab_games import CARDS
from playspec import lab

LOOPBACK = ["--host", "127.0.0.1", "--no-dashboard", "--dashboard-address", "127.0.0.1:0"]
BOT = """
    import playspec

    class Last:
        def __init__(self, seed): ...
        def choose(self, seat): return seat.legal_actions()[-1]

    @playspec.hookimpl
    def playspec_bots():
        return {"last": Last}
"""


@contextmanager
def dask(folder, *arguments):
    command = [sys.executable, "-m", "dask", *arguments, *LOOPBACK]
    with subprocess.Popen(command, cwd=folder, stderr=subprocess.DEVNULL) as process:
        try:
            yield process
        finally:
            process.kill()


@pytest.fixture
def cluster(tmp_path_factory):
    """The address, the scheduler and the workers, which run where the game's files are not."""
    import distributed

    folder = tmp_path_factory.mktemp("cluster")
    file = folder / "scheduler.json"
    with ExitStack() as running:
        start = "scheduler", "--port", "0", "--scheduler-file", file
        scheduler = running.enter_context(dask(folder, *start))
        while not (file.exists() and file.read_text().endswith("}")):
            assert scheduler.poll() is None
            time.sleep(0.05)
        address = json.loads(file.read_text())["address"]
        start = "worker", address, "--nthreads", "1", "--no-nanny", "--local-directory", folder
        workers = [running.enter_context(dask(folder, *start)) for _ in range(2)]
        with distributed.Client(address, set_as_default=False) as client:
            client.wait_for_workers(2, timeout=120)
        yield address, scheduler, workers


@pytest.mark.skipif(os.name != "posix", reason="sends a signal")
@pytest.mark.soak
def test_workers_give_a_local_runs_results_even_when_one_is_killed(cluster, write, cli, tmp_path):
    address, scheduler, workers = cluster
    game = playspec.load(write("cards/game.yaml", CARDS))
    write("last.py", BOT)
    command = "compare", "cards", "--set", "power=40", "--games", 40, "--seed", 1, "--json"
    command += "--plugin", "last.py", "--bot", "last", "--bot", "random"
    code, printed = cli(*command, "--scheduler", address)
    assert (code, printed) == (0, cli(*command)[1])

    command = "balance", "cards", "--kind", "Card", "--precision", 20, "--seed", 1, "--json"
    command += "--bot", "expert:thought=0.1"
    assert cli(*command, "--scheduler", address) == (0, cli(*command)[1])

    def doing_after(batches, deed):
        seen = []
        return lambda games: seen.append(games) or (len(seen) == batches and deed())

    local = lab.simulate(game, 20_000, seed=1, out="local.csv")
    options = {"seed": 1, "scheduler": address, "out": "remote.csv"}
    assert lab.simulate(game, 20_000, progress=doing_after(9, workers[0].kill), **options) == local
    assert workers[0].wait(60) == -signal.SIGKILL
    assert (tmp_path / "remote.csv").read_text() == (tmp_path / "local.csv").read_text()

    before = signal.signal(signal.SIGINT, signal.default_int_handler)
    press = doing_after(3, lambda: signal.raise_signal(signal.SIGINT))
    with pytest.raises(lab.Interrupted) as interruption:
        lab.simulate(game, 10**9, progress=press, **options)
    signal.signal(signal.SIGINT, before)
    assert interruption.value.results["games"] >= 3

    with pytest.raises(lab.ClusterError, match="broke off") as stop:
        lab.simulate(game, 10**9, progress=doing_after(3, scheduler.terminate), **options)
    rows = (tmp_path / "remote.csv").read_text().splitlines()
    assert stop.value.results["games"] == len(rows) - 1 >= 3


def test_a_scheduler_that_does_not_answer_is_an_error_that_keeps_the_old_file(
    write, cli, monkeypatch
):
    monkeypatch.setattr("playspec.lab.simulation.cluster._WAIT_SECONDS", 0.3)
    old = write("out.csv", "earlier results")
    with socket.socket() as deaf:  # the port is ours, and nothing listens on it
        deaf.bind(("127.0.0.1", 0))
        address = f"tcp://127.0.0.1:{deaf.getsockname()[1]}"
        code, printed = cli("simulate", "pig", "--scheduler", address, "--out", old)
    assert (code, printed) == (1, f"No Dask scheduler answers at {address}.\n")
    assert old.read_text() == "earlier results"
