"""Reads what people type: with completion in a terminal, and line by line from a pipe."""

from __future__ import annotations

import asyncio
import io
import sys
from collections.abc import Callable, Iterator

from prompt_toolkit import PromptSession
from prompt_toolkit.completion import CompleteEvent, Completer, Completion
from prompt_toolkit.document import Document

from playspec.table.terminal.text import literal

Completions = Callable[[str], dict[str, str]]  # from a line so far to next words, with notes


class _Words(Completer):
    def __init__(self, completions: Completions) -> None:
        self._completions = completions

    def get_completions(
        self, document: Document, complete_event: CompleteEvent
    ) -> Iterator[Completion]:
        begun = document.get_word_before_cursor(WORD=True)
        for word, note in self._completions(document.text_before_cursor).items():
            shown, meta = literal(word).plain, literal(note).plain
            yield Completion(word, -len(begun), display=shown, display_meta=meta)


def read_line(
    prompt: str, completions: Completions | None = None, seconds: float | None = None
) -> str:
    """Raises EOFError when the input ends. It keeps no history for the next person to read.

    In a terminal it gives an empty line once the `seconds` are up.
    """
    if sys.stdin.isatty() and sys.stdout.isatty():
        completer = _Words(completions) if completions else None
        session = PromptSession[str](completer=completer, reserve_space_for_menu=4)

        def start_timer() -> None:
            if seconds is not None:
                asyncio.get_running_loop().call_later(seconds, lambda: session.app.exit(result=""))

        try:
            line = session.prompt(prompt, pre_run=start_timer)
        except EOFError:
            if not completions:
                raise KeyboardInterrupt from None  # which saves the game
            line = "/quit"  # Ctrl-D in place of a move, which also offers to save
    else:
        print(prompt, end="", flush=True)
        if isinstance(sys.stdin, io.TextIOWrapper) and sys.stdin.errors != "replace":
            sys.stdin.reconfigure(errors="replace")
        if not (line := sys.stdin.readline()):
            print()
            raise EOFError
        print(literal(line.strip()).plain)
    return line.strip()


def agrees(question: str) -> bool:
    return read_line(f"{literal(question).plain} [y/N] ").casefold() in ("y", "yes")
