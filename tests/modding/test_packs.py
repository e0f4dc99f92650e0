import io
import json
import shutil
import stat
import zipfile
from pathlib import Path

import pytest

import playspec
from playspec.packs import archive

GAME = """
    playspec: 1
    name: orchard
    players: 2
    use: {auction: {}}
    components:
      Fruit: {table: tables/fruit.csv}
      Player: {fields: {coins: int = 2}}
    phases: {main: {steps: [auction]}}
"""
PLUGIN = """
    from pathlib import Path
    import playspec
    Path("it-ran").touch()
    def luck() -> int:
        return 7
    @playspec.hookimpl
    def playspec_functions():
        return [luck]
"""
LUCKY = "{playspec: 1, mod: lucky, extends: pig, plugins: luck, values: {seven: luck()}}"


@pytest.fixture(autouse=True)
def data(write, tmp_path, monkeypatch):
    monkeypatch.setenv("PLAYSPEC_DATA", str(tmp_path / "data"))
    write("draft/game.yaml", GAME)
    write("draft/tables/fruit.csv", "name,art\nPear,pear.png\n")
    for name in ("art/pear.png", "art/unused.png", "notes.txt", "README.md"):
        write(f"draft/{name}", "text")
    write("draft/mods/rich.yaml", "{playspec: 1, mod: rich, extends: orchard, players: 3}")
    return tmp_path / "data"


def files_in(folder):
    return {path: path.read_bytes() for path in folder.rglob("*") if path.is_file()}


def answering(monkeypatch, text):
    monkeypatch.setattr("sys.stdin", keyboard := io.StringIO(text))
    keyboard.isatty = lambda: True


def test_a_game_travels_with_what_it_needs_and_no_more(cli, tmp_path):
    assert cli("pack", "draft")[0] == 0
    names = (
        "README.md art/pear.png game.yaml libraries/auction.yaml mods/rich.yaml tables/fruit.csv"
    )
    expected = [*(f"orchard/{each}" for each in names.split()), "pack.json"]
    assert zipfile.ZipFile("orchard.zip").namelist() == expected
    shutil.rmtree(tmp_path / "draft")
    assert playspec.load("orchard.zip", mods=["rich"]).players == 3
    assert cli("install", "orchard.zip")[0] == 0
    assert cli("validate", "orchard", "--mod", "rich")[0] == 0
    assert [p["name"] for p in json.loads(cli("list", "--json")[1])["packs"]] == ["orchard"]
    assert cli("uninstall", "orchard")[0] == 0
    assert "There is no game named 'orchard'" in cli("run", "orchard")[1]


def test_a_mod_travels_with_what_it_requires(cli, write):
    write("home/base.yaml", "{playspec: 1, mod: base, extends: any, parameters: {bonus: 1}}")
    write("home/top.yaml", "{playspec: 1, mod: top, extends: pig, require: base}")
    assert cli("pack", "home/top.yaml")[0] == 0
    assert playspec.load("pig", mods=["top.zip"]).mods == ["base", "top"]
    assert "Give it with --mod" in cli("run", "top.zip")[1]


def test_a_missing_picture_stops_the_packing(cli, tmp_path):
    (tmp_path / "draft/art/pear.png").unlink()
    code, printed = cli("pack", "draft")
    assert (code, "'pear.png' is not in" in printed, Path("orchard.zip").exists()) == (
        1,
        True,
        False,
    )


def test_another_version_is_replaced_only_on_a_yes(cli, write, data, monkeypatch):
    cli("pack", "draft"), cli("install", "orchard.zip")
    assert "installed already" in cli("install", "orchard.zip")[1]
    before = files_in(data)
    write("draft/game.yaml", GAME.replace("players: 2", "players: 4"))
    cli("pack", "draft")
    assert "add --replace" in cli("install", "orchard.zip")[1]
    answering(monkeypatch, "n\n")
    assert (cli("install", "orchard.zip")[0], files_in(data)) == (1, before)
    answering(monkeypatch, "y\n")
    assert cli("install", "orchard.zip")[0] == 0
    assert playspec.load("orchard").players == 4


def test_python_runs_only_after_a_yes(cli, write, monkeypatch):
    write("luck.py", PLUGIN), write("lucky.yaml", LUCKY)
    assert "plugins/luck.py" in cli("pack", "lucky.yaml", "--plugin", "luck.py")[1]
    Path("it-ran").unlink()
    assert "add --plugin lucky.zip" in cli("run", "pig", "--mod", "lucky.zip")[1]
    assert "add --trust" in cli("install", "lucky.zip", "--replace")[1]
    answering(monkeypatch, "\n")
    assert cli("install", "lucky.zip")[0] == 1
    assert not Path("it-ran").exists()
    assert cli("validate", "pig", "--mod", "lucky.zip", "--plugin", "lucky.zip")[0] == 0
    assert cli("install", "lucky.zip", "--trust")[0] == 0
    assert playspec.load("pig", mods=["lucky"]).mods == ["lucky"]


def zipped(files, **label):
    manifest = {"playspec_pack": 1, "kind": "game", "name": "demo", "extends": ""} | label
    game = f"{{playspec: 1, name: {manifest['name']}, players: 2, phases: {{main: win p1}}}}"
    usual = {"pack.json": json.dumps(manifest), f"{manifest['name']}/game.yaml": game}
    with zipfile.ZipFile(data := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as file:
        for name, content in (usual | files).items():
            if content is not None:
                file.writestr(name, content)
    return data.getvalue()


def link(name):
    entry = zipfile.ZipInfo(name)
    entry.external_attr = (stat.S_IFLNK | 0o777) << 16
    return entry


TIMER = {"turn-timer/turn-timer.yaml": "{playspec: 1, mod: turn-timer, extends: pig}"}
BAD = {
    "outside the pack's folder": zipped({"../escaped.txt": "x"}),
    "would lie outside": zipped({"C:/escaped.txt": "x"}),
    "is a link": zipped({link("demo/art"): "notes"}),
    "twice": zipped({"demo/GAME.yaml": "x"}),
    "is no plugin": zipped({"Plugins/sly.py": "x"}),
    "holds nothing else": zipped({"plugins/.py": "x"}),
    "not every system": zipped({"demo/nul.txt": "x"}),
    "unpacks to at most": zipped({"demo/big.txt": " " * 2**21}),
    "or a damaged one": zipped({})[:-30],
    "lacks demo/game.yaml": zipped({"demo/game.yaml": None}),
    "does not name a game": zipped({"pack.json": "[]"}),
    "this zip is no pack": zipped({"pack.json": None}),
    "from a newer Playspec": zipped({}, playspec_pack=2),
    "would hide another game": zipped({}, name="pig"),
    "would hide another mod": zipped(TIMER, kind="mod", name="turn-timer", extends="pig"),
    "is not the game demo": zipped({"demo/game.yaml": "{playspec: 1, name: pig}"}),
    "needs a phase named 'main'": zipped(
        {"demo/game.yaml": "{playspec: 1, name: demo, players: 2}"}
    ),
}


@pytest.mark.parametrize("reason", BAD)
def test_a_bad_pack_is_refused_and_leaves_nothing(cli, data, reason, monkeypatch):
    monkeypatch.setattr(archive, "LARGEST", 2**20)
    Path("bad.zip").write_bytes(BAD[reason])
    code, printed = cli("install", "bad.zip")
    assert (code, reason in printed, files_in(data)) == (1, True, {}), printed


def test_a_failure_while_writing_keeps_the_earlier_version(cli, write, data, monkeypatch):
    cli("pack", "draft"), cli("install", "orchard.zip")
    before, rename = files_in(data), Path.rename
    write("draft/README.md", "other"), cli("pack", "draft")

    def failing(path, target):
        if (path / "orchard/README.md").read_text() == "other":
            raise OSError(28, "No space left on device")
        return rename(path, target)

    monkeypatch.setattr(Path, "rename", failing)
    assert "No space left" in cli("install", "orchard.zip", "--replace")[1]
    assert files_in(data) == before


def test_the_changes_of_a_mod_are_told_in_words(cli, write):
    write(
        "other.yaml",
        """
        playspec: 1
        mod: other
        extends: orchard
        use: {auction: {least_raise: 2}}
        components:
          Fruit: {items: {Pear: 3, plum: {text: Sour.}}}
          Player: {fields: {coins: {visible: owner}}}
        actions: {drop_out: {if: price > 0}}
        triggers: {tip: {after: bid, text: Each bid costs a coin., do: me.coins -= 1}}
        """,
    )
    printed = cli("show", "draft", "--mod", "other.yaml", "--changes", "--json")[1]
    assert json.loads(printed)["changes"] == [
        "The setting 'least raise' is 2, where it was 1.",
        "Pear (Fruit) has copies 3 (was 1).",
        "New Fruit: 1 of plum. Sour.",
        "Only its owner sees this: each player's 'coins'.",
        "The move 'drop out' changes in when it applies. Now if: price > 0",
        "After 'bid': Each bid costs a coin.",
    ]
