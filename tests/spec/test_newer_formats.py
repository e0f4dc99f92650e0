"""Whatever else a file from a later Playspec holds, it is refused for its version."""

import pytest

import playspec

GAME = "playspec: 1\nname: demo\nplayers: 2\nphases: {main: ''}\n"
MOD = "playspec: 1\nmod: mine\nextends: demo\n"
NEWER = "novelty: {a: 1}\nplayspec: 2\nplugins: [absent]\ninclude: gone.yaml\ntext: !tagged x\n"
VALIDATE = ("validate", "demo")

CASES = {
    "game": ({"demo/game.yaml": NEWER}, VALIDATE),
    "extended game": (
        {"demo/game.yaml": GAME + "extends: base", "base/game.yaml": NEWER},
        VALIDATE,
    ),
    "included file": (
        {"demo/game.yaml": GAME + "oddity: 1\ninclude: more.yaml", "demo/more.yaml": NEWER},
        VALIDATE,
    ),
    "mod": ({"demo/mods/mine.yaml": NEWER}, (*VALIDATE, "--mod", "mine")),
    "required mod": (
        {"demo/mods/mine.yaml": MOD + "require: other", "demo/mods/other.yaml": NEWER},
        (*VALIDATE, "--mod", "mine"),
    ),
    "record": ({"game.json": '{"history": [], "playspec": 3}'}, ("replay", "game.json")),
    "scenario": (
        {"try.yaml": "scenario: '{unfilled}'\ncases: [{a: 1}]\n" + NEWER},
        ("test", "demo", "try.yaml"),
    ),
}


@pytest.mark.parametrize("case", CASES)
def test_the_version_is_the_only_complaint(write, cli, case):
    files, command = CASES[case]
    for name, text in ({"demo/game.yaml": GAME} | files).items():
        write(name, text)
    code, printed = cli(*command)
    assert (code, "Unknown key" in printed) == (1, False)
    newer = f"from a newer Playspec: it has format {3 if case == 'record' else 2}"
    assert newer in " ".join(printed.split())


@pytest.mark.parametrize(
    ("version", "code"),
    [
        ("10", "newer-format"),
        ("'2'", "newer-format"),
        ("2.0", "newer-format"),
        ("1.1", "newer-format"),
        ("0", "bad-value"),
        ("one", "bad-value"),
    ],
)
def test_which_versions_are_newer(write, version, code):
    with pytest.raises(playspec.SpecError) as caught:
        playspec.load(write("demo/game.yaml", GAME.replace("1", version)))
    assert [problem.code for problem in caught.value.problems] == [code]


def test_an_included_file_may_state_the_version(write, cli):
    write("demo/game.yaml", GAME + "include: more.yaml")
    write("demo/more.yaml", "playspec: 1\nscoring: {lines: {all: 1}}")
    assert cli(*VALIDATE) == (0, "demo is valid.\n")


def test_a_newer_mod_in_a_plugin_is_refused_only_when_it_is_used(write, cli):
    write("later.yaml", NEWER)
    write(
        "mine.py",
        "import playspec\n@playspec.hookimpl\ndef playspec_mods(): return ['later.yaml']",
    )
    assert cli("list", "--plugin", "mine.py")[0] == 0
    code, printed = cli("validate", "pig", "--mod", "later", "--plugin", "mine.py")
    assert (code, "from a newer Playspec" in printed) == (1, True)
