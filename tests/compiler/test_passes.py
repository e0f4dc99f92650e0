"""Each pass on its own: what it makes, how that prints, and that its input is left as it was."""

from dataclasses import fields, is_dataclass

import pytest

from games.playthroughs import SPECS
from playspec.compiler import ir
from playspec.compiler.fuel import charge_fuel
from playspec.compiler.passes import Passes
from playspec.compiler.print_ir import print_module
from playspec.compiler.resume import add_resumption
from playspec.compiler.stages import STAGES, print_stage
from playspec.compiler.subset import cell
from playspec.dsl import tree as t
from playspec.dsl.checker import check
from playspec.dsl.kinds import INT
from playspec.engine.blueprint import Blueprint
from playspec.runtime.machine import WAIT

DUEL = """
playspec: 1
name: duel
players: 2
components:
  Card: {fields: {rank: int}, items: {low: {rank: 1}, high: {rank: 2}}}
  Player: {fields: {coins: int = 3}}
  Table: {fields: {pot: int, deck: pile of Card}}
phases:
  main: {steps: [bidding, count_up]}
  bidding: {together: players}
  count_up: |
    while pot > 9: pot -= 1
actions:
  bid: {in: bidding, args: {n: 0..2}, do: pay(n)}
effects:
  pay: {args: {n: int}, do: me.coins -= n}
values:
  doubled: {args: {n: int}, is: n * 2}
triggers:
  tithe: {after: pay, limit: 1 per main, do: pot += doubled(n)}
"""
IN_ORDER = "woven plain analysis layout lowered metered resumable linked".split()  # noqa: SIM905


def passes_of(path, mods=()):
    found = Blueprint.find(path, mods=mods)
    return Passes(check(found.spec, found.spec.seats[0], {}, found.plugins), found.files)


@pytest.fixture
def duel(write):
    return passes_of(write("duel/game.yaml", DUEL))


def nodes(bodies, name, class_):
    (body,) = (body for rule, body in bodies.items() if rule.name == name and "of" not in rule.role)
    return [node for node in t.walk(body) if isinstance(node, class_)]


def statements(module, name, class_):
    (function,) = (each for key, each in module.functions.items() if key.endswith(name))
    return [each for each in ir.walk(function.body) if isinstance(each, class_)]


# No pass changes its input


def contents(each):
    if isinstance(each, dict):
        return [*each, *each.values()]
    if isinstance(each, list | tuple | set | bytearray):
        return list(each)
    if is_dataclass(each):  # and so not what a cached property keeps
        return [getattr(each, field.name) for field in fields(each)]
    return list(vars(each).values()) if type(each).__module__.startswith("playspec.") else []


def remember(root, held):
    """Adds all that can be reached from `root`, each with what it holds now."""
    pending = [root]
    while pending:
        if id(each := pending.pop()) not in held:
            held[id(each)] = each, (parts := contents(each))
            pending += (part for part in parts if not isinstance(part, int | str | None))


def changed(held):
    def is_same(one, other):
        return len(one) == len(other) and all(a is b for a, b in zip(one, other, strict=True))

    return [type(each) for each, parts in held.values() if not is_same(parts, contents(each))]


def first_to_change_its_input(passes):
    held = {}
    remember(passes.book, held)
    for name in IN_ORDER:
        made = getattr(passes, name)
        if changed(held):
            return name
        remember(made, held)
    for name in STAGES:
        print_stage(name, passes)
    return "a printer" if changed(held) else None


def test_no_pass_changes_its_input(duel):
    assert first_to_change_its_input(duel) is None


@pytest.mark.parametrize("name", ["chunky-fighters", "tarantel-tango", "dino-business"])
def test_no_pass_changes_a_shipped_game(name):
    assert first_to_change_its_input(passes_of(SPECS / name)) is None


def add_a_field(book):
    book.kinds["Table"].fields["(extra)"] = book.kinds["Table"].fields["pot"]


def add_a_statement(module, *_):
    module.functions["game"].body.insert(0, ir.Set("extra", 0))


@pytest.mark.parametrize(
    ("function", "meddle", "name"),
    [("weave", add_a_field, "woven"), ("charge_fuel", add_a_statement, "metered")],
)
def test_a_pass_that_changes_its_input_is_noticed(duel, monkeypatch, function, meddle, name):
    from playspec.compiler import passes

    proper = getattr(passes, function)
    monkeypatch.setattr(passes, function, lambda *given: meddle(*given) or proper(*given))
    assert first_to_change_its_input(duel) == name


def test_one_rulebook_compiles_alike_twice(duel):
    again = Passes(duel.book, duel.files)
    assert print_stage("llvm", duel) == print_stage("llvm", again)


# From the rulebook to plain rules


def test_weave_writes_a_trigger_and_its_limit_into_the_rule(duel):
    written = [each.target.field.name for each in nodes(duel.woven.bodies, "pay", t.Assign)]
    assert written == ["coins", "(main 1)", "pot"]
    assert [each.field.name for each in nodes(duel.woven.bodies, "main", t.Reset)] == ["(main 1)"]
    assert list(duel.book.kinds["Table"].fields) == ["pot", "deck"]


def test_flow_turns_a_phase_into_a_question_and_keeps_secret_picks_in_fields(duel):
    assert nodes(duel.woven.bodies, "bidding", t.Play)
    assert not nodes(duel.plain.bodies, "bidding", t.Play)
    (ask,) = nodes(duel.plain.bodies, "bidding", t.Ask)
    assert (ask.style, [each.move.name for each in ask.answers]) == ("together", ["bid"])
    by_flow = set(duel.plain.fields) - set(duel.woven.added.among(duel.book))
    assert {(each.holder.name, each.type) for each in by_flow} == {("Player", INT)}
    assert len(by_flow) == 2  # which move, and its argument


def test_analysis_finds_what_waits(duel):
    assert {rule.name for rule in duel.analysis.waiting} == {"main", "bidding"}
    assert not duel.analysis.recursive


def test_layout_gives_each_changing_field_bytes_of_its_own(duel):
    widths, used = {"small": 2, "numbers": 4, "words": 8}, []
    for field in duel.plain.fields:
        storage = duel.layout.fields[field]
        assert (storage.bank in widths) == (not field.is_constant)
        if width := widths.get(storage.bank):
            end = storage.start + storage.stride * len(field.holder.pieces)
            used += range(storage.start * width, end * width)
    assert len(set(used)) == len(used) > 0
    assert max(used) < 8 * duel.layout.words


def test_lowering_checks_only_what_bounds_cannot_rule_out(write):
    def overflow_checks(type_):
        game = "playspec: 1\nname: a\nplayers: 1\nphases: {main: m = n * n}\n"
        game += f"components: {{Table: {{fields: {{m: int, n: {type_}}}}}}}"
        return sum("overflows" in s.message for s in passes_of(write("a.yaml", game)).lowered.sites)

    assert (overflow_checks("int"), overflow_checks("0..100")) == (1, 0)


def test_a_wait_is_lowered_and_then_removed_by_resume(duel):
    assert statements(duel.lowered.module, "_bidding", ir.Wait)
    assert statements(duel.metered, "_bidding", ir.Wait)
    assert not statements(duel.resumable, "_bidding", ir.Wait)


# fuel and resume, on IR written by hand


def module_of(*body, **options):
    start = ir.Set("free", "base")
    return ir.Module({"game": ir.Function("game", ["base"], [start, *body], site=1, **options)})


def payments(body):
    stores = (each for each in body if isinstance(each, ir.Store))
    return [each.value.right for each in stores if ir.Load(each.bank, each.at) == cell("fuel")]


@pytest.mark.parametrize(("turns", "paid"), [(10, []), (None, [102]), (1000, [102])])
def test_fuel_meters_a_loop_unless_it_is_known_to_be_short(turns, paid):
    loop = ir.Loop("again", [ir.Set("x", 1), ir.Call("_", "in_the_runtime", ())], turns, site=2)
    body = charge_fuel(module_of(loop), runtime_cost=100).functions["game"].body
    assert payments(body[-1].body) == paid  # a turn, a statement and the call
    assert payments(body) == payments(loop.body) == []


@pytest.mark.parametrize(("is_recursive", "paid"), [(False, []), (True, [1])])
def test_fuel_meters_a_function_that_recurses(is_recursive, paid):
    metered = charge_fuel(module_of(is_recursive=is_recursive), runtime_cost=100)
    assert payments(metered.functions["game"].body) == paid


def test_resume_saves_only_the_variables_that_are_live_after_a_wait():
    body = ir.Set("kept", 1), ir.Set("spent", 2), ir.Store("words", 0, "spent"), ir.Wait(1)
    before = module_of(*body, ir.Return("kept"), waits=True)
    after = add_resumption(before, first_frame=50, field_slots=[], too_deep=1)
    in_frame = [s for s in statements(after, "game", ir.Store) if s.bank == "words" and s.at]
    assert [each.value for each in in_frame] == ["frame", "kept"]  # the top frame, and then its own
    assert ir.Return(WAIT) in statements(after, "game", ir.Return)
    assert after.functions["game"].parameters == ["frame", "resume", "base"]
    assert set(after.functions) == {"game", "play", "resume"}
    assert after.constants["STATE_WORDS"] == 50 + 2 + 1  # a frame's head and `kept`, and a spare
    assert before == module_of(*body, ir.Return("kept"), waits=True)


# Printing


def test_the_ir_prints_a_line_for_each_statement():
    test = ir.If(ir.op("<", "x", 3), [ir.Break("again")], [ir.Store("words", 2, "x")])
    lines = print_module(module_of(ir.Loop("again", [test], 5), ir.Wait(1), waits=True))
    assert list(lines)[1:] == [
        "function game(base) waits",
        "  free = base",
        "  loop again, at most 5 turns",
        "    if (x < 3)",
        "      break again",
        "    else",
        "      words[2] = x",
        "  wait",
    ]


@pytest.mark.parametrize(
    ("stage", "earlier", "mark"),
    [
        ("checked", None, "value doubled(n: int) -> int\n  Return value=(* n 2)"),
        ("woven", "checked", "Reset field=(main 1)"),
        ("plain", "woven", "Ask style=together"),
        ("layout", None, "Player.coins: numbers["),
        ("ir", None, "_bidding(base, v1, v2) waits"),
        ("fuel", "ir", "{0}[{1}] = ({0}[{1}] - ".format(*cell("fuel"))),
        ("resume", "fuel", "function resume(point, frame)"),
        ("llvm", None, "define "),
        ("python", None, "def f_enter("),
    ],
)
def test_show_prints_what_a_stage_adds(cli, write, stage, earlier, mark):
    path = write("duel/game.yaml", DUEL)
    code, text = cli("show", path, "--stage", stage)
    assert code == 0 and mark in text
    assert not earlier or mark not in cli("show", path, "--stage", earlier)[1]


@pytest.mark.parametrize(
    ("flags", "complaint"),
    [
        (["--stage", "wovn"], "There is no stage 'wovn'. Did you mean 'woven'?"),
        (["--stage", "ir", "--hooks"], "--stage goes only with"),
        (["--stage", "ir", "--players", "7"], "is for 2 players"),
    ],
)
def test_show_refuses_a_stage_that_it_cannot_print(cli, write, flags, complaint):
    code, text = cli("show", write("duel/game.yaml", DUEL), *flags)
    assert code != 0 and complaint in text


def test_help_leaves_the_stage_out(cli):
    text = cli("show", "--help")[1]
    assert "resolved" in text and "stage" not in text
