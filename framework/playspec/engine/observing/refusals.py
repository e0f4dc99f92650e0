"""Says why a move is not legal: the condition that failed, its line, and the values in it."""

from __future__ import annotations

from playspec.compiler.program import Note
from playspec.engine.blueprint import as_code
from playspec.engine.execution.faults import location_of
from playspec.engine.execution.runner import Runner
from playspec.engine.observing.fields import shown
from playspec.errors import Problem
from playspec.runtime import machine


def why_not(runner: Runner, state: bytearray, player: int, text: str) -> str | None:
    """`runner` is the checked build. Gives None if the open question has no such move."""
    catalog = runner.catalog
    reasons: list[tuple[Note, list[str]]] = []

    def hear(m: machine.Machine, event: int, note: int, at: int, *_: int) -> int:
        if event == machine.EXPLAINED:
            types = catalog.description.notes[note].types
            pairs = zip(types, catalog.unpack(m, types, at), strict=True)
            values = [as_code(shown(catalog, m, *pair, 1 << player)) for pair in pairs]
            reasons.append((catalog.description.notes[note], values))
        return 0

    for action in runner.moves.spelled(text):
        cells = runner.local.context.cells
        try:
            cells.explained = action
            with runner.heard_by(hear):
                runner.legal(state.copy(), runner.local.buffer, player, 0)
        finally:
            cells.explained = -1
        if reasons:
            note, values = reasons[-1]
            where = location_of(catalog, runner.blueprint.files, note.site)
            if catalog.description.sites[note.site].span in catalog.description.twins:
                where = None  # it could be the line of any of the items that share this code
            return str(Problem(_worded(runner, action, note, values), where))
    return None


def _worded(runner: Runner, action: int, note: Note, values: list[str]) -> str:
    about, position, *names = note.words
    if about == "limit":
        return "This limit has been reached."
    if about == "condition":
        facts = ", ".join(f"{name} is {value}" for name, value in zip(names, values, strict=True))
        return f"This does not hold{': ' * bool(facts)}{facts}."
    move, words = runner.moves.split(action)
    given = " ".join(words[int(position)])
    if about == "carrier":
        return f"This needs a {given} that is live, is this player's, and is within its limit."
    return f"'{given}' is not among the options for {move.arguments[int(position)].name}."
