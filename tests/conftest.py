import json
import os
import signal
import tempfile
import textwrap

import pytest

import playspec


def pytest_configure(config):
    signal.signal(signal.SIGINT, signal.default_int_handler)  # a background job would ignore it
    # One empty cache for the whole run, which its workers inherit.
    if not hasattr(config, "workerinput"):
        config.cache_folder = tempfile.TemporaryDirectory(prefix="playspec-cache-")
        os.environ["PLAYSPEC_CACHE"] = config.cache_folder.name
        os.environ["PLAYSPEC_DATA"] = os.path.join(config.cache_folder.name, "data")
        os.environ["OPENBLAS_NUM_THREADS"] = "1"  # the workers have the cores already
        os.environ["PLAYSPEC_TRAINING_MINUTES"] = "0.005"


def pytest_unconfigure(config):
    if hasattr(config, "cache_folder"):
        config.cache_folder.cleanup()


@pytest.fixture
def write(tmp_path, monkeypatch):
    """Writes a file into an empty current folder."""
    monkeypatch.chdir(tmp_path)

    def write_file(name, text):
        path = tmp_path / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(textwrap.dedent(text).lstrip("\n"), encoding="utf-8")
        return path

    return write_file


@pytest.fixture
def make(write):
    """Loads a game from the part of a spec that follows its three header lines."""

    def make_game(body, seats=2, **options):
        header = f"playspec: 1\nname: demo\nplayers: {seats}\n"
        path = write("demo/game.yaml", header + textwrap.dedent(body).lstrip("\n"))
        return playspec.load(path, **options)

    return make_game


@pytest.fixture
def cli(capsys):
    """Runs a command in this process, and gives its exit code and all that it printed.

    With --json that is stdout alone, which must be one object; or, if that is empty, the error.
    """
    from playspec.cli import main

    def run(*arguments):
        with pytest.raises(SystemExit) as exit_:
            main([str(each) for each in arguments])
        printed = capsys.readouterr()
        if "--json" in arguments and printed.out:
            assert isinstance(json.loads(printed.out), dict)
            return exit_.value.code, printed.out
        return exit_.value.code, printed.out + printed.err

    return run
