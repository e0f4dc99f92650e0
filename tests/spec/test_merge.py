import itertools

import pytest

import playspec
from helpers import fields, legal

BASE = """
    parameters: {start: 1}
    components:
      Colour: {items: [red, green], fields: {worth: int}}
      Card:
        fields: {rank: int}
        items: [{name: "c{rank}", rank: 1..3}]
      Table:
        fields: {total: int = start, notes: list of int}
    phases:
      main: {steps: [setup, play]}
      setup: total += 10
      play: {}
    actions:
      paint: {in: play, args: {colour: Colour}}
      draw: {in: play, args: {card: Card}}
"""


@pytest.fixture
def mod(write):
    def write_mod(name, body, folder="demo/mods"):
        lines = "\n".join(line.removeprefix(" " * 8) for line in body.splitlines())
        return write(f"{folder}/{name}.yaml", f"playspec: 1\nmod: {name}\nextends: demo\n{lines}")

    return write_mod


def test_a_mod_adds_changes_and_removes(make, mod):
    mod(
        "m",
        """
        parameters: {start: 5}
        components:
          Colour: {items: {red: null, blue: {worth: 2}}}
          Card: {items: {c2: null, joker: {}}}
        actions:
          rest: {in: play}
    """,
    )
    state = make(BASE, mods=["m"]).start()
    assert fields(state)["total"] == 15
    cards = ["draw c1", "draw c3", "draw joker"]
    assert legal(state) == ["paint green", "paint blue", *cards, "rest"]


def test_lists_and_scripts_are_replaced_whole_and_null_removes(make, mod):
    mod(
        "m",
        """
        components: {Colour: {items: [pink]}}
        phases: {setup: total += 100}
        actions: {draw: null}
    """,
    )
    state = make(BASE, mods=["m"]).start()
    assert (fields(state)["total"], legal(state)) == (101, ["paint pink"])


def test_a_key_with_nothing_after_it_removes_nothing(make, mod):
    mod("m", "actions:\n  draw:\n")
    assert "draw c1" in legal(make(BASE, mods=["m"]).start())


def test_the_order_of_mods_never_matters(make, mod):
    for number, name in enumerate("abc", 1):
        mod(name, f"triggers:\n  {name}:\n    after: setup\n    do: notes += [{number}]")
    for order in itertools.permutations("abc"):
        assert fields(make(BASE, mods=order).start())["notes"] == [1, 2, 3]


@pytest.mark.parametrize(
    ("one", "other", "key"),
    [
        ("parameters: {start: 2}", "parameters: {start: 3}", "parameters.start.is"),
        ("actions: {draw: null}", "actions: {draw: {if: false}}", "actions.draw"),
        ("actions: {draw: {if: false}}", "actions: {draw: null}", "actions.draw"),
        ("values: {v: 1}", "values: {v: {text: two}}", "values.v"),
    ],
)
def test_two_mods_that_set_one_key_are_an_error_that_names_both(make, mod, one, other, key):
    mod("a", one), mod("b", other)
    for order in (["a", "b"], ["b", "a"]):
        with pytest.raises(playspec.SpecError) as caught:
            make(BASE, mods=order)
        for words in (f"both set {key}:", "mods/a.yaml:4:", "mods/b.yaml:4:"):
            assert words in str(caught.value)


def test_mods_may_each_add_to_a_section_that_the_game_lacks(make, mod):
    for name in "ab":
        mod(name, f"components: {{Player: {{fields: {{{name}: int}}}}}}\nmetrics: {{{name}: 1}}")
    assert {"p1.a", "p1.b"} <= set(fields(make(BASE, mods=["a", "b"]).start()))


def test_a_required_mod_is_loaded_first_and_may_be_overridden(make, mod):
    mod("z", "parameters: {start: 2}")
    mod("a", "require: z\nparameters: {start: 3}")
    game = make(BASE, mods=["a"])
    assert (game.mods, fields(game.start())["total"]) == (["a", "z"], 13)


def test_a_part_applies_only_beside_another_mod_and_after_it(make, mod):
    mod("z", "parameters: {start: 2}")
    mod("a", "text: a\n---\nwith: z\nparameters: {start: 3}")
    totals = [fields(make(BASE, mods=mods).start())["total"] for mods in (["a"], ["z"], ["a", "z"])]
    assert totals == [11, 12, 13]


@pytest.mark.parametrize(
    ("body", "words"),
    [
        ("conflict: other", "a.yaml:4:11: The mod 'a' cannot be used with 'other'"),
        ("require: othr", "a.yaml:4:10: This game has no mod named 'othr'. Did you mean 'other'?"),
        ("require: a", "require each other in a circle"),
        ("actions: {drew: null}", "There is no 'drew' here to remove. Did you mean 'draw'?"),
        ("components: {Card: {items: {c9: null}}}", "There is no item 'c9' to remove"),
        ("phases: {setup: totl = 1}", "a.yaml:4:17: Unknown name 'totl'"),
        ("text: a\n---\ntext: b", "needs 'with'"),
    ],
)
def test_a_wrong_mod_is_located_in_its_own_file(make, mod, body, words):
    mod("a", body), mod("other", "text: other")
    with pytest.raises(playspec.SpecError) as caught:
        make(BASE, mods=["a", "other"])
    assert words in str(caught.value)


def test_a_mod_may_lie_outside_the_game(make, mod):
    path = mod("far", "parameters: {start: 7}", folder="elsewhere")
    assert fields(make(BASE, mods=[path]).start())["total"] == 17


def test_a_mod_of_another_game_is_refused(mod):
    with pytest.raises(playspec.SpecError, match="is for demo, not for pig"):
        playspec.load("pig", mods=[mod("m", "text: m")])


def test_a_game_extends_a_game_and_takes_its_mods(make, mod, write):
    make(BASE), mod("m", "phases: {setup: total *= 3}")
    child = write("solo/game.yaml", "playspec: 1\nname: solo\nextends: demo\nplayers: 1")
    game = playspec.load(child, mods=["m"], parameters={"start": 4})
    assert (game.name, game.players, fields(game.start())["total"]) == ("solo", 1, 12)


def test_games_cannot_extend_each_other(write):
    write("b/game.yaml", "playspec: 1\nname: b\nextends: a")
    with pytest.raises(playspec.SpecError, match="in a circle"):
        playspec.load(write("a/game.yaml", "playspec: 1\nname: a\nextends: b"))


def test_a_game_includes_files_that_share_sections_but_not_keys(make, write):
    write("demo/more/rest.yaml", "actions:\n  rest: {in: play}")
    assert legal(make(BASE + "    include: more/rest.yaml").start())[-1] == "rest"
    write("demo/more/rest.yaml", "phases:\n  setup: total = 0")
    with pytest.raises(playspec.SpecError, match=r"rest.yaml:2:3: .* also given at demo/game.yaml"):
        make(BASE + "    include: more/rest.yaml")


@pytest.mark.parametrize("name", ["../secret.yaml", "link.yaml", "{absolute}"])
def test_a_spec_reads_no_file_outside_its_folder(make, write, name):
    secret = write("secret.yaml", "parameters: {leak: 1}")
    write("demo/game.yaml", "").with_name("link.yaml").symlink_to(secret)
    with pytest.raises(playspec.SpecError, match="only files in its own folder"):
        make(BASE + f"    include: {name.format(absolute=secret)}")


def test_a_key_for_the_whole_mod_is_refused_in_a_later_document(write):
    head = "playspec: 1\nmod: mine\nextends: big-points\n"
    mod = write("mine.yaml", head + "---\nwith: rulebook\nconflict: reverse-stairs")
    with pytest.raises(playspec.SpecError, match=r"mine.yaml:6:1: 'conflict' is for the whole mod"):
        playspec.load("big-points", mods=[mod])
