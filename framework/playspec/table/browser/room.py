"""One table in play: its game, who is there, its clock and its bots."""

from __future__ import annotations

import asyncio
import random
from collections import defaultdict
from collections.abc import Callable, Coroutine
from dataclasses import dataclass, field
from functools import partial

from playspec.engine.narration import Decision
from playspec.errors import IllegalMove, PlayspecError
from playspec.table.browser.clock import Clock
from playspec.table.browser.guard import Allowance, Refusal
from playspec.table.browser.rules import Rules
from playspec.table.browser.settings import Settings
from playspec.table.browser.store import Saved, Setup, Store
from playspec.table.browser.workshop import Box, Workshop
from playspec.table.sitting import Sitting

MOST_AT_A_SEAT, MOST_SPECTATORS = 8, 50


@dataclass(eq=False)
class Guest:
    """One open page. A spectator has no seat."""

    seat: int | None
    is_ready: bool = False
    has_news: asyncio.Event = field(default_factory=asyncio.Event)


@dataclass
class UndoRequest:
    seat: int
    waiting_for: set[int]


def _replay(box: Box, setup: Setup, moves: list[Decision]) -> Sitting:
    # Bots think in the workshop, so here they only need to be told from people.
    bots = [bot and "random" for bot in setup.bots]
    return Sitting(box.game, setup.seed, bots, setup.reflexes, moves, has_onlookers=True)


class Room:
    """No change waits between its checks and its end, so changes never interleave."""

    def __init__(
        self,
        table: int,
        saved: Saved,
        box: Box,
        sitting: Sitting,
        store: Store,
        workshop: Workshop,
        settings: Settings,
    ) -> None:
        self._table, self._store, self._workshop, self._settings = table, store, workshop, settings
        self.setup, self.edition, self.box, self.sitting = saved.setup, saved.edition, box, sitting
        self._saved = len(saved.moves) - len(sitting.dropped)
        self.is_designers = False
        self.guests: set[Guest] = set()
        self.allowances = defaultdict[int | None, Allowance](partial(Allowance, 100, 25))
        self.clock = Clock(sitting.state.time)
        self.undo: UndoRequest | None = None
        self.fault: str | None = None  # that stopped a bot or the clock
        self.problem: str | None = None  # in the designer's files
        self.is_closed = False
        self._waiters: list[asyncio.Task[None]] = []
        self._waiting_since: object = None

    @classmethod
    async def open(cls, table: int, store: Store, workshop: Workshop, settings: Settings) -> Room:
        saved = store.open(table)
        box = await workshop.box(Rules(saved.rules))
        sitting = await asyncio.to_thread(_replay, box, saved.setup, saved.moves)
        return cls(table, saved, box, sitting, store, workshop, settings)

    @property
    def is_timed(self) -> bool:
        return self.box.game._catalog.description.is_timed

    @property
    def unready(self) -> list[int]:
        """The people whom a game against the clock is waiting for."""
        state = self.sitting.state
        if not self.is_timed or state.is_over:
            return []
        ready, lost = {guest.seat for guest in self.guests if guest.is_ready}, state._machine().lost
        return [s for s in self.sitting.people if s not in ready and not lost >> s + 1 & 1]

    def prompt(self, seat: int) -> str:
        """Names the seat's open question. No other question at this table has the same name."""
        m = self.sitting.state._machine()
        return f"{self.edition}.{m.decisions[seat + 1] + m.timeouts}"

    def join(self, seat: int | None) -> Guest:
        most = MOST_SPECTATORS if seat is None else MOST_AT_A_SEAT
        if sum(guest.seat == seat for guest in self.guests) >= most:
            raise Refusal("full", f"This link is already open in {most} places.")
        self.guests.add(guest := Guest(seat))
        self._changed()
        return guest

    def leave(self, guest: Guest) -> None:
        self.guests.discard(guest)
        self._changed()

    def close(self) -> None:
        self.is_closed = True
        self._changed()

    def set_ready(self, guest: Guest, is_ready: bool) -> None:
        for each in self.guests:
            each.is_ready = is_ready if each.seat == guest.seat else each.is_ready
        self._changed()

    def move(self, seat: int, text: str, prompt: str) -> None:
        if prompt != self.prompt(seat):
            raise Refusal("stale", "That move answers an earlier question, so it was not made.")
        if self.unready:
            raise Refusal("paused", "The clock is stopped until everyone is ready.")
        try:
            self._play(partial(self.sitting.move, seat, text, self.clock.now * self.is_timed))
        except IllegalMove as error:
            # The reason that follows quotes values from the rules, which are not for a seat.
            raise Refusal(error.code, str(error).partition("\n")[0]) from None

    def ask_to_undo(self, seat: int, prompt: str) -> None:
        if prompt != self.prompt(seat) or self.undo:
            raise Refusal("stale", "The table has changed, or an undo is already being asked for.")
        if self.sitting.state.is_over:
            raise Refusal("no-undo", "The game is over, and its record is out.")
        if not self.sitting.undoable(seat):
            raise Refusal(
                "no-undo", "You have not moved since something was drawn, shown or rolled."
            )
        self._settle(UndoRequest(seat, set(self.sitting.people) - {seat}))

    def answer_undo(self, seat: int, agrees: bool) -> None:
        """Anyone may say no, and so the asker may withdraw."""
        if not self.undo or (agrees and seat not in self.undo.waiting_for):
            raise Refusal("stale", "You are not being asked about an undo.")
        rest = UndoRequest(self.undo.seat, self.undo.waiting_for - {seat})
        self._settle(rest if agrees else None)

    def _settle(self, request: UndoRequest | None) -> None:
        if request and not request.waiting_for:
            kept = len(self.sitting.moves) - self.sitting.undoable(request.seat)
            self._store.write_moves(self._table, kept, [], self.edition + 1)
            self.sitting.undo(request.seat)
            self.sitting.dropped = []
            return self._begin_edition(kept)
        self.undo = request
        self._changed()

    async def change_rules(self, box: Box) -> None:
        """Moves that no longer apply are kept until another is made, so an edit can be undone."""
        version = None
        while version != self.sitting.version:  # play goes on meanwhile
            version, moves = self.sitting.version, self._store.moves(self._table)
            sitting = await asyncio.to_thread(_replay, box, self.setup, moves)
        self._store.change_rules(self._table, box.rules.digest, box.rules.json, self.edition + 1)
        self.box, self.sitting = box, sitting
        self._begin_edition(len(moves) - len(sitting.dropped))

    def show_problem(self, problem: str | None) -> None:
        if problem != self.problem:
            self.problem = problem
            self._changed()

    def told(self, error: PlayspecError) -> str:
        """A fault can quote a secret, so it goes to the host, unless this is a designer's table."""
        if self.is_designers:
            return str(error)
        self._settings.tell_host(f"At a table of {self.setup.game}: {error}")
        return "A rule went wrong, so nothing was changed. The server has printed the details."

    def _begin_edition(self, saved: int) -> None:
        self.edition, self._saved, self.undo, self.fault = self.edition + 1, saved, None, None
        self.clock.set(self.sitting.state.time, self.clock.is_running)
        self._changed()

    def _play(self, change: Callable[[], None]) -> None:
        sitting, before = self.sitting, len(self.sitting.moves)
        sitting.has_onlookers = any(guest.seat is None for guest in self.guests)
        change()
        moves = sitting.moves
        try:
            self._store.write_moves(self._table, self._saved, moves[self._saved :])
        except Refusal:
            sitting.go_back_to(before)
            raise
        self._saved, self.undo, self.fault, sitting.dropped = len(moves), None, None, []
        if self.is_timed and self.clock.now < sitting.state.time:  # an idle deadline passed at once
            self.clock.set(sitting.state.time, self.clock.is_running)
        self._changed()

    def _changed(self) -> None:
        is_running = bool(self.guests) and not (self.unready or self.undo or self.is_closed)
        if is_running != self.clock.is_running:
            self.clock.set(self.clock.now, is_running)
        for guest in self.guests:
            guest.has_news.set()
        if (position := (self.edition, self.sitting.version, is_running)) != self._waiting_since:
            self._waiting_since = position
            for waiter in self._waiters:
                waiter.cancel()
            self._waiters = []
            if is_running:
                self._wait_for_bots_and_deadline()

    def _wait_for_bots_and_deadline(self) -> None:
        deadline = self.sitting.state.deadline
        for seat, bot in enumerate(self.setup.bots):
            due = self.sitting.due(seat) if bot else None
            if bot and due is not None and (deadline is None or due <= deadline):
                self._start(partial(self._move_bot, seat, bot, due))
        if deadline is not None and not self._waiters:  # a bot that is due in time is not late
            self._start(partial(self._time_out, deadline))

    def _start(self, job: Callable[[], Coroutine[None, None, None]]) -> None:
        async def wait() -> None:
            try:
                await job()
            except PlayspecError as error:
                self.fault = str(error) if isinstance(error, Refusal) else self.told(error)
                self._changed()

        self._waiters.append(asyncio.create_task(wait()))

    async def _move_bot(self, seat: int, bot: str, due: int) -> None:
        sitting = self.sitting
        if not sitting.is_against_the_clock:
            # Even with no choice it takes this long, so that its haste tells nothing.
            due = self.clock.now + int(1000 * self._settings.think)
        seed = random.Random(f"{self.setup.seed} {seat} {len(sitting.moves)}").getrandbits(63)
        text = await self._workshop.choose(self.box, sitting.state, seat, bot, seed)
        await self.clock.reach(due)
        at, deadline = self.clock.now * self.is_timed, sitting.state.deadline
        if deadline is not None and at > deadline:  # the server was slow, which costs no player
            self.clock.set(at := deadline, is_running=True)
        self._play(partial(sitting.move, seat, sitting.slipper(seat)(text), at))

    async def _time_out(self, deadline: int) -> None:
        await self.clock.reach(deadline + 1)
        self._play(self.sitting.timeout)
