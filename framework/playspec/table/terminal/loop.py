"""Runs a sitting at one keyboard: who is next, what they see, and when the screen is hidden."""

from __future__ import annotations

import time
from collections.abc import Iterable, Mapping
from itertools import takewhile

from rich.console import Console
from rich.text import Text

from playspec.bots.expert.bot import ExpertBot, teach_meanwhile
from playspec.bots.registry import table_bot
from playspec.engine.game import blueprint_of, model_of
from playspec.engine.naming import seat_name
from playspec.engine.observation import Observation
from playspec.errors import IllegalMove, UsageError
from playspec.model.prose import spoken
from playspec.table.scene import Scene
from playspec.table.scenery import Scenery
from playspec.table.sitting import Sitting
from playspec.table.terminal.commands import COMMANDS, Commands
from playspec.table.terminal.keyboard import read_line
from playspec.table.terminal.menu import Menu
from playspec.table.terminal.saving import Saver
from playspec.table.terminal.screen import Screen, heading, log_lines
from playspec.table.terminal.text import literal

_MOST_PREVIEWED = 12  # moves
_MOST_NEWS = 8
_WIPE = "\x1b[H\x1b[2J\x1b[3J"  # the scrollback too, where a hand could still be read


class TerminalTable:
    """`bots` has a bot's name for each seat that is not a person's."""

    def __init__(self, sitting: Sitting, bots: Mapping[int, str], saver: Saver) -> None:
        self._sitting, self._scenery = sitting, Scenery(sitting.game)
        plugins = blueprint_of(sitting.game).available
        self._bots = {
            seat: table_bot(name, sitting.seed, plugins, seat=seat) for seat, name in bots.items()
        }
        experts = (each for each in self._bots.values() if isinstance(each, ExpertBot))
        known = [each.knowledge(sitting.game) for each in experts]  # so a bad file is told now
        if not all(known):
            teach_meanwhile(sitting.game)
        self._names = [bots.get(s, "").partition(":")[0] for s in range(sitting.game.players)]
        self._console = Console(highlight=False, markup=False, emoji=False)
        self._commands = Commands(sitting, self._scenery, self._console, saver)
        self._seen: dict[int | None, Scene] = {}
        self._at_keyboard: int | None = None

    def run(self) -> None:
        """Plays until the game is over. Raises EOFError if the people leave first."""
        sitting, waiting = self._sitting, set[int]()
        while not sitting.state.is_over:
            version, turn = sitting.version, self._next(waiting)
            if turn is None:
                sitting.timeout()
            elif turn[0] in self._bots:
                self._move_bot(*turn)
            else:
                self._ask(*turn)
                waiting.add(turn[0])
            if sitting.version != version:
                waiting.clear()
        self._conclude()

    def _next(self, waiting: set[int]) -> tuple[int, int] | None:
        """Who moves next and when, or None if the deadline comes first. A person is never late."""
        sitting, state = self._sitting, self._sitting.state
        deadline, turns = state.deadline, []
        for seat in state.actors:
            if (due := sitting.due(seat)) is None or seat in waiting:
                continue
            if deadline is None or due <= deadline:
                turns.append((due, seat != state.player, seat))
            elif seat in sitting.people:
                turns.append((deadline, True, seat))
        if turns:
            due, _, seat = min(turns)
            return seat, due
        if deadline is None and waiting:
            waiting.clear()
            return self._next(waiting)
        return None

    def _move_bot(self, seat: int, at: int) -> None:
        sitting, state = self._sitting, self._sitting.state.clone()
        with self._console.status(f"{seat_name(seat)} is thinking"):
            text = state.describe(self._bots[seat].choose(state.seat(seat)))
        sitting.move(seat, sitting.with_slips(seat, text), at)

    def _ask(self, seat: int, at: int) -> None:
        """Returns once the game has changed, or the person has chosen to wait."""
        sitting, commands = self._sitting, self._commands
        menu = Menu(self._scenery.moves(sitting.state, seat), self._scenery.items)
        self._hand_over(seat)
        self._draw(seat, menu)
        asked_at, deadline = time.monotonic(), self._timer_runs_out()

        def completions(typed: str) -> dict[str, str]:
            slash = "/" * typed.startswith("/")
            own = {slash + name: note for name, note in COMMANDS.items()}
            own = {name: note for name, note in own.items() if typed and name.startswith(typed)}
            return menu.completions(typed) | own

        while True:
            left = deadline and (deadline - sitting.state.time - _ms_since(asked_at) + 20) / 1000
            typed = read_line(f"{seat_name(seat)}> ", completions, left or None)
            word, _, rest = typed.removeprefix("/").partition(" ")
            is_action = any(move["name"] == typed.partition(" ")[0] for move in menu.moves)
            is_command = word in COMMANDS and not is_action
            at = sitting.state.time + _ms_since(asked_at) if deadline else at
            if deadline and at >= deadline and not (is_command and word in ("save", "quit")):
                return sitting.timeout()
            try:
                if is_command:
                    if commands.run(word, rest.strip(), seat, menu):
                        return
                elif not typed:
                    self._draw(seat, menu)
                elif move := menu.named(typed):
                    return sitting.move(seat, move["text"], at)
                elif typed.isdigit():
                    raise UsageError(f"The moves are numbered from 1 to {len(menu.moves)}.")
                elif some := menu.narrowed(typed):
                    self._print(menu.pictures(some, self._console.width))
                    self._print(menu.lines(some, self._console.width, in_full=len(some) <= 200))
                else:
                    return sitting.move(seat, typed, at)
            except (IllegalMove, UsageError) as refusal:
                # After the first line comes a reason, whose numbers can tell a secret.
                lines = str(refusal).splitlines()[: 1 if self._has_secrets() else None]
                self._print(literal(line, "red") for line in lines)

    def _timer_runs_out(self) -> int | None:
        """Unlike a race's clock, a turn timer runs while a person thinks."""
        return self._sitting.state.deadline if model_of(self._sitting.game).has_turn_timer else None

    def _hand_over(self, seat: int) -> None:
        previous, self._at_keyboard = self._at_keyboard, seat
        if previous == seat or not self._has_secrets():
            return
        self._wipe(scrollback=True)
        self._news(None, previous)
        read_line(
            f"Pass the keyboard to {seat_name(seat)}, who presses Enter when nobody is looking. "
        )

    def _has_secrets(self) -> bool:
        """Whether one of the people may know something that another does not."""
        sitting = self._sitting
        if len(sitting.people) < 2:
            return False
        fields = model_of(sitting.game).fields
        known = [sitting.observe(seat) for seat in sitting.people]
        return (
            any(field.visible in ("owner", "others", "some") or field.countable for field in fields)
            or (len(sitting.state.actors) > 1 and not sitting.is_against_the_clock)
            or any(each.picked or each.fields != known[0].fields for each in known)
            or any(_happenings(each) != _happenings(known[0]) for each in known)
        )

    def _draw(self, seat: int, menu: Menu) -> None:
        sitting, width = self._sitting, self._console.width
        self._lay_out(seat, menu.spaces)
        asking = spoken((self._seen[seat]["asking"] or "").split(" ", 2)[-1])
        self._print([heading(f"{seat_name(seat)} to move: {asking}", width)])
        self._print([literal(self._seen[seat]["question"])])
        if sitting.is_against_the_clock:
            clock = f"The clock is stopped at {sitting.state.time / 1000:.1f} s while you think."
            self._print([literal(f"{clock} Type 'wait' to let it run on.", "italic")])
        if deadline := self._timer_runs_out():
            left = (deadline - sitting.state.time) / 1000
            self._print([literal(f"You have {left:.0f} seconds.", "italic")])
        if len(menu.moves) <= _MOST_PREVIEWED:
            previews = sitting.previews(seat, [move["text"] for move in menu.moves])
            menu.notes = {text: ", ".join(each.effects) for text, each in previews.items()}
        self._print([*menu.glosses(self._seen[seat], width), *menu.lines(menu.moves, width)])

    def _lay_out(self, seat: int | None, lit: set[str]) -> Screen:
        sitting, scene = self._sitting, self._scenery.scene(self._sitting.state, seat)
        names = ["you" if each == seat else name for each, name in enumerate(self._names)]
        screen, self._seen[seat] = Screen(scene, self._seen.get(seat), names), scene
        title = " + ".join([scene["title"], *sitting.game.mods])
        title += f". {sitting.series.title}" if sitting.series else ""
        self._wipe(scrollback=False)
        self._print(
            [Text.assemble(literal(title, "bold reverse"), literal("  Type 'help'.", "dim"))]
        )
        self._print(screen.lines(self._console.width, lit))
        self._news(seat, seat)
        return screen

    def _news(self, viewer: int | None, mover: int | None) -> None:
        """What has happened since this person's last move, as the viewer saw it."""
        own = (n for n, move in enumerate(self._sitting.moves, 1) if move.seat == mover)
        lines = self._sitting.log(viewer, max(own, default=0))
        # What the set-up's dice decided lies on the table, and `log` still tells them.
        set_up = [*takewhile(lambda line: not line["move"] and line["about"] != "round", lines)]
        lines = [line for line in set_up if line["about"] != "roll"] + lines[len(set_up) :]
        if lines:
            self._print([heading("Just now", self._console.width)])
            self._print(log_lines(lines, self._console.width, most=_MOST_NEWS))

    def _conclude(self) -> None:
        people = self._sitting.people
        table, verdict = self._lay_out(people[0] if len(people) == 1 else None, set()).ending()
        self._print([heading("The game is over", self._console.width)])
        if table.row_count:
            self._console.print(table)
        self._print(verdict)

    def _wipe(self, *, scrollback: bool) -> None:
        if not self._console.is_terminal:
            self._console.print()
        elif scrollback:
            self._console.file.write(_WIPE)
            self._console.file.flush()
        else:
            self._console.clear()

    def _print(self, lines: Iterable[Text]) -> None:
        self._console.print(Text("\n").join(lines))


def _ms_since(moment: float) -> int:
    return int(1000 * (time.monotonic() - moment))


def _happenings(known: Observation) -> list[str]:
    """Without what came of them, which is worded for each seat and tells it nothing more."""
    return [
        each.text for each in known.events() if each.about not in ("change", "round", "mistake")
    ]
