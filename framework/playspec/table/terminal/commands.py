"""What a person can type besides a move."""

from __future__ import annotations

from collections.abc import Iterable
from itertools import zip_longest
from pathlib import Path

from rich.console import Console
from rich.text import Text

from playspec.bots.expert.bot import teach_meanwhile
from playspec.bots.registry import table_bot
from playspec.engine.game import blueprint_of, model_of
from playspec.engine.naming import seat_name
from playspec.engine.observation import UNSEEN
from playspec.errors import PlayspecError, UsageError, suggest
from playspec.table.scenery import Scenery
from playspec.table.sitting import Sitting
from playspec.table.terminal.keyboard import agrees
from playspec.table.terminal.menu import Menu
from playspec.table.terminal.pieces import PieceWriter
from playspec.table.terminal.saving import Saver
from playspec.table.terminal.screen import log_lines
from playspec.table.terminal.text import flowed, literal

COMMANDS = {
    "help": "Shows this. 'help WORD' explains an action, a card or a kind of piece.",
    "moves": "Lists every legal move.",
    "hint": "Asks the expert bot, which sees only what you see.",
    "undo": "Takes back the last move by a person, unless anyone has learned something since.",
    "log": "Tells the whole game, as you saw it.",
    "wait": "Against a clock, lets it run on without your move.",
    "save": "Writes a record to go on from. 'save FILE' names it.",
    "quit": "Leaves the game.",
}
_HINTER = "expert:level=best,thought=500,seconds=2"


class Commands:
    def __init__(self, sitting: Sitting, scenery: Scenery, console: Console, saver: Saver) -> None:
        self._sitting, self._scenery, self._console, self._saver = sitting, scenery, console, saver

    def run(self, command: str, rest: str, seat: int, menu: Menu) -> bool:
        """Gives whether the person's turn at the prompt is over. `quit` raises EOFError."""
        width = self._console.width
        match command:
            case "help":
                self._print(self._explain(rest) if rest else self._help(menu))
            case "moves":
                self._print(menu.lines(menu.moves, width, in_full=True))
            case "log":
                self._print(log_lines(self._sitting.log(seat), width) or [literal("Nothing yet.")])
            case "hint":
                self._hint(seat, menu)
            case "save":
                self._save(rest)
            case "undo":
                return self._undo(seat)
            case "wait" if not self._sitting.is_against_the_clock:
                raise UsageError("No clock is running, so the game waits for you.")
            case "quit":
                is_at_risk = self._saver.has_unsaved_moves and not self._saver.path
                if is_at_risk and agrees("Save the game first?"):
                    self._save("")
                raise EOFError
        return command == "wait"

    def _help(self, menu: Menu) -> Iterable[Text]:
        yield literal("Type a move's number or its text. Tab completes, and Enter alone redraws.")
        actions = {move["name"]: move["help"] for move in menu.moves if move["help"]}
        notes = [*actions.items(), *COMMANDS.items()]
        indent = max(len(name) for name, _ in notes)
        for name, note in notes:
            lines = flowed([literal(note)], max(self._console.width - indent - 4, 10))
            for tag, line in zip_longest([name], lines, fillvalue=""):
                yield Text.assemble(literal(f"  {tag:<{indent}}  ", "bold"), line)

    def _explain(self, word: str) -> list[Text]:
        items, model = self._scenery.items, model_of(self._sitting.game)
        writer, wanted = PieceWriter(items), word.casefold()
        found = [
            writer.card(item)
            for item, look in items.items()
            if look["name"] != UNSEEN and wanted in map(str.casefold, (look["name"], look["kind"]))
        ]
        rules = [*model.with_role("action"), *model.with_role("phase")]
        texts = [(rule.name, model.prose(rule.text)) for rule in rules if not rule.item]
        texts = [(name, text) for name, text in (*texts, *COMMANDS.items()) if text]
        found += [literal(f"{name}: {text}") for name, text in texts if name.casefold() == wanted]
        if not found:
            known = [*dict(texts), *(look["name"] for look in items.values())]
            raise UsageError(f"There is nothing to say about '{word}'.{suggest(word, known)}")
        return found

    def _hint(self, seat: int, menu: Menu) -> None:
        sitting = self._sitting
        with self._console.status("Thinking"):
            teach_meanwhile(sitting.game)
            bot = table_bot(_HINTER, sitting.version, blueprint_of(sitting.game).available)
            text = sitting.state.describe(bot.choose(sitting.state.seat(seat)))
        move = [each for each in menu.moves if each["text"] == text]
        self._print([literal("Try: ") + line for line in menu.lines(move, self._console.width)])

    def _undo(self, seat: int) -> bool:
        sitting = self._sitting
        counts = {each: count for each in sitting.people if (count := sitting.undoable(each))}
        whose = min(counts, key=counts.__getitem__, default=seat)
        if whose != seat and not agrees(f"Does {seat_name(whose)} agree to take back their move?"):
            return False
        sitting.undo(whose)
        return True

    def _save(self, name: str) -> None:
        try:
            path = Path(name).expanduser() if name else None
            is_new = path is None or path == self._saver.path or not path.exists()
            if is_new or agrees(f"Replace {path}?"):
                self._print([literal(self._saver.save(path))])
        except (PlayspecError, OSError, RuntimeError, ValueError) as error:
            raise UsageError(str(error)) from None  # the game goes on

    def _print(self, lines: Iterable[Text]) -> None:
        self._console.print(Text("\n").join(lines))
