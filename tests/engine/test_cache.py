import sys

import pytest

import playspec
from playspec.engine import blueprint

GAME = (
    "parameters: {n: 1}\nphases: {main: end game}\nscoring: {lines: {a: n + 10 * count(players)}}"
)


@pytest.fixture
def folder(tmp_path, monkeypatch):
    monkeypatch.setenv("PLAYSPEC_CACHE", str(tmp_path / "cache"))
    return tmp_path / "cache"


@pytest.fixture
def compilations(monkeypatch):
    calls, real = [], blueprint.compile_spec
    monkeypatch.setattr(blueprint, "compile_spec", lambda *a: calls.append(a) or real(*a))
    return calls


def score(game):
    return game.start().scores[0]


def test_a_second_load_compiles_nothing(make, folder, compilations):
    assert [score(make(GAME)), score(make(GAME)), len(compilations)] == [21, 21, 1]
    assert folder.stat().st_mode & 0o077 == 0 or sys.platform == "win32"


def test_the_key_covers_sources_players_and_parameters(make, folder):
    assert score(make(GAME, seats="2..3")) == 21
    assert score(make(GAME, seats="2..3", players=3)) == 31
    assert score(make(GAME, seats="2..3", parameters={"n": 2})) == 22
    assert score(make(GAME.replace("n: 1", "n: 3"), seats="2..3")) == 23


@pytest.mark.parametrize(
    "damage", [lambda data: data[:50], lambda data: data[:-9] + b"x" * 9, lambda data: b""]
)
def test_a_damaged_cache_only_costs_time(make, folder, compilations, damage):
    score(make(GAME))
    for path in folder.iterdir():
        path.write_bytes(damage(path.read_bytes()))
    assert [score(make(GAME)), score(make(GAME)), len(compilations)] == [21, 21, 2]


def test_a_cache_that_cannot_be_written_only_costs_time(make, folder):
    folder.write_text("a file is in the way")
    assert score(make(GAME)) == 21


@pytest.mark.skipif(sys.platform == "win32", reason="a cache lies in the user's own profile")
def test_a_folder_that_others_can_write_is_not_trusted(make, folder, compilations):
    score(make(GAME))
    folder.chmod(0o777)
    assert [score(make(GAME)), len(compilations)] == [21, 2]


def test_a_cached_fault_points_at_the_file_that_was_loaded(write, folder):
    text = "playspec: 1\nname: x\nplayers: 1\nphases: {main: {}}"
    for path in (write("one/x/game.yaml", text), write("two/x/game.yaml", text)):
        with pytest.raises(playspec.Fault, match=f"^{path.parent.parent.name}/x/game.yaml:4:10"):
            playspec.load(path).start()
