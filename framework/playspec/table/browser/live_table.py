"""One table in play: its game, the pages that have it open, its clock and its bots."""

from __future__ import annotations

import asyncio
import random
from collections import defaultdict
from collections.abc import Awaitable, Callable
from dataclasses import dataclass, field
from functools import partial

from playspec.engine.observation import Decision
from playspec.errors import IllegalMove, PlayspecError
from playspec.table.browser.clock import Clock
from playspec.table.browser.compiling import CompiledGame
from playspec.table.browser.database import Database, Setup, StoredTable
from playspec.table.browser.refusals import Allowance, Refusal
from playspec.table.browser.settings import Settings
from playspec.table.browser.thinking import Bots
from playspec.table.sitting import Sitting

_MOST_AT_A_SEAT, _MOST_SPECTATORS = 8, 50
_SECONDS_BETWEEN_WRITES = 1  # of a bot's move, or a timeout, that the disk has refused


@dataclass(eq=False)
class Page:
    """A spectator's has no seat."""

    seat: int | None
    is_ready: bool = False
    has_news: asyncio.Event = field(default_factory=asyncio.Event)


@dataclass
class UndoRequest:
    seat: int
    waiting_for: set[int]


def replay(compiled: CompiledGame, setup: Setup, moves: list[Decision]) -> Sitting:
    people = [seat for seat, seating in enumerate(setup.seats) if not seating.bot]
    reflexes = [seating.reflex for seating in setup.seats]
    return Sitting(compiled.game, setup.seed, people, reflexes, moves, has_spectators=True)


class LiveTable:
    """No change waits between its checks and its end, so changes never interleave."""

    def __init__(
        self,
        stored: StoredTable,
        compiled: CompiledGame,
        sitting: Sitting,
        database: Database,
        bots: Bots,
        settings: Settings,
        *,
        is_designers: bool,
    ) -> None:
        self._id, self.setup, self.edition = stored.id, stored.setup, stored.edition
        self._database, self._bots, self._settings = database, bots, settings
        self.compiled, self.sitting, self.is_designers = compiled, sitting, is_designers
        self._saved = len(stored.moves) - len(sitting.dropped)
        self.pages: set[Page] = set()
        self.allowances = defaultdict[int | None, Allowance](partial(Allowance, 100, 25))
        self.clock = Clock(sitting.state.time)
        self.undo: UndoRequest | None = None
        self.fault: str | None = None  # that stopped a bot or the clock
        self.problem: str | None = None  # in the designer's files
        self.is_closed = False
        self._timers: list[asyncio.Task[None]] = []
        self._timers_are_for: object = None

    @property
    def unready(self) -> list[int]:
        """The people whom a game against the clock is waiting for."""
        state = self.sitting.state
        if not self.compiled.is_timed or state.is_over:
            return []
        ready, lost = {p.seat for p in self.pages if p.is_ready}, self.sitting.observe(None).lost
        return [seat for seat in self.sitting.people if seat not in ready and seat not in lost]

    def prompt(self, seat: int) -> str:
        """Names the seat's open question. No other question at this table has the same name."""
        return f"{self.edition}.{self.sitting.observe(seat).prompt}"

    def join(self, seat: int | None) -> Page:
        most = _MOST_SPECTATORS if seat is None else _MOST_AT_A_SEAT
        if sum(page.seat == seat for page in self.pages) >= most:
            raise Refusal("full", f"This link is already open in {most} places.")
        self.pages.add(page := Page(seat))
        self._changed()
        return page

    def leave(self, page: Page) -> None:
        self.pages.discard(page)
        self._changed()

    def close(self) -> None:
        self.is_closed = True
        self._changed()

    def set_ready(self, seat: int, is_ready: bool) -> None:
        for page in self.pages:
            page.is_ready = is_ready if page.seat == seat else page.is_ready
        self._changed()

    def move(self, seat: int, text: str, prompt: str) -> None:
        if prompt != self.prompt(seat):
            raise Refusal("stale", "That move answers an earlier question, so it was not made.")
        if self.unready:
            raise Refusal("paused", "The clock is stopped until everyone is ready.")
        if self.undo and self.sitting.is_against_the_clock:  # the bots could not answer it
            raise Refusal("paused", "The clock is stopped until the undo is settled.")
        self._play(partial(self.sitting.move, seat, text, self._game_time()))

    def ask_to_undo(self, seat: int, prompt: str) -> None:
        if prompt != self.prompt(seat) or self.undo:
            raise Refusal("stale", "The table has changed, or an undo is already being asked for.")
        if self.sitting.state.is_over:
            raise Refusal("no-undo", "The game is over, and its record is out.")
        self.sitting.check_undo(seat)
        self._settle(UndoRequest(seat, set(self.sitting.people) - {seat}))

    def answer_undo(self, seat: int, agrees: bool) -> None:
        """Anyone may say no, and so the asker may withdraw."""
        if not self.undo or (agrees and seat not in self.undo.waiting_for):
            raise Refusal("stale", "You are not being asked about an undo.")
        rest = UndoRequest(self.undo.seat, self.undo.waiting_for - {seat})
        self._settle(rest if agrees else None)

    def _settle(self, request: UndoRequest | None) -> None:
        if request and not request.waiting_for:
            kept = self.sitting.move_count - self.sitting.undoable(request.seat)
            self._database.write_moves(self._id, kept, [], self.edition + 1)
            self.sitting.undo(request.seat)
            self.sitting.dropped = []
            return self._begin_edition(kept)
        self.undo = request
        self._changed()

    async def change_game(self, compiled: CompiledGame) -> None:
        """Moves that no longer apply are kept until another is made, so an edit can be undone."""
        version = None
        while version != self.sitting.version:  # play goes on meanwhile
            version, moves = self.sitting.version, self._database.moves(self._id)
            sitting = await asyncio.to_thread(replay, compiled, self.setup, moves)
        self._database.change_spec(self._id, compiled.spec, self.edition + 1)
        self.compiled, self.sitting = compiled, sitting
        self._begin_edition(len(moves) - len(sitting.dropped))

    def show_problem(self, problem: str | None) -> None:
        if problem != self.problem:
            self.problem = problem
            self._changed()

    def refusal_for(self, error: PlayspecError) -> Refusal:
        """What a page may be told. Only a designer's table is told all of a fault."""
        if isinstance(error, Refusal):
            return error
        if isinstance(error, IllegalMove):  # the reason below its first line can tell a secret
            return Refusal(error.code, str(error).partition("\n")[0])
        if self.is_designers:
            return Refusal("fault", str(error))
        self._settings.report(f"At a table of {self.setup.game}: {error}")
        message = "A rule went wrong, so nothing was changed. The server has printed the details."
        return Refusal("fault", message)

    def _game_time(self) -> int:
        """The clock runs at every table, to pace the bots, but only a timed game is told of it."""
        return self.clock.now if self.compiled.is_timed else 0

    def _begin_edition(self, saved: int) -> None:
        self.edition, self._saved, self.undo, self.fault = self.edition + 1, saved, None, None
        self.clock.set(self.sitting.state.time, self.clock.is_running)
        self._changed()

    def _play(self, change: Callable[[], None]) -> None:
        sitting, before = self.sitting, self.sitting.move_count
        sitting.has_spectators = any(page.seat is None for page in self.pages)
        change()
        try:
            self._database.write_moves(self._id, self._saved, sitting.moves[self._saved :])
        except Refusal:
            sitting.go_back_to(before)
            raise
        self._saved, self.undo, self.fault, sitting.dropped = sitting.move_count, None, None, []
        if self._game_time() < sitting.state.time:  # an idle deadline passed at once
            self.clock.set(sitting.state.time, self.clock.is_running)
        self._changed()

    def _changed(self) -> None:
        is_running = bool(self.pages) and not (self.unready or self.undo or self.is_closed)
        if is_running != self.clock.is_running:
            self.clock.set(self.clock.now, is_running)
        for page in self.pages:
            page.has_news.set()
        position = self.edition, self.sitting.move_count, is_running
        if position != self._timers_are_for:
            for timer in self._timers:
                timer.cancel()
            self._timers_are_for = position
            self._timers = self._start_timers() if is_running else []

    def _start_timers(self) -> list[asyncio.Task[None]]:
        """One for each bot that is due in time, or else one for the deadline."""
        deadline = self.sitting.state.deadline
        jobs: list[Callable[[], Awaitable[None]]] = []
        for seat, (_, bot, _) in enumerate(self.setup.seats):
            due = self.sitting.due(seat) if bot else None
            if bot and due is not None and (deadline is None or due <= deadline):
                jobs.append(partial(self._move_bot, seat, bot, due))
        if deadline is not None and not jobs:
            jobs.append(partial(self._time_out, deadline))
        return [asyncio.create_task(self._persevere(job)) for job in jobs]

    async def _persevere(self, job: Callable[[], Awaitable[None]]) -> None:
        """A disk may recover, but a rule that went wrong would only do so again."""
        while True:
            try:
                return await job()
            except PlayspecError as error:
                refusal = self.refusal_for(error)
            self.fault = str(refusal)
            self._changed()
            if refusal.code != "not-saved":
                return
            await asyncio.sleep(_SECONDS_BETWEEN_WRITES)

    async def _move_bot(self, seat: int, bot: str, due: int) -> None:
        sitting = self.sitting
        if not sitting.is_against_the_clock:
            # Even with no choice it takes this long, so that its haste tells nothing.
            due = self.clock.now + int(1000 * self._settings.think)
        seed = random.Random(f"{self.setup.seed} {seat} {sitting.move_count}").getrandbits(63)
        text = await self._bots.choose(self.compiled, sitting.state, seat, bot, seed)
        await self.clock.reach(due)
        at, deadline = self._game_time(), sitting.state.deadline
        if deadline is not None and at > deadline:  # the server was slow, which costs no player
            self.clock.set(at := deadline, is_running=True)
        self._play(partial(sitting.move, seat, sitting.with_slips(seat, text), at))

    async def _time_out(self, deadline: int) -> None:
        await self.clock.reach(deadline + 1)
        self._play(self.sitting.timeout)
