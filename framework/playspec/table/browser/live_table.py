"""One table in play: its game, its seats, its clock, and all that may change them."""

from __future__ import annotations

import asyncio
from collections import defaultdict
from collections.abc import Callable, Coroutine
from dataclasses import dataclass, replace
from functools import partial
from typing import NamedTuple

from playspec.engine.game import model_of
from playspec.engine.observation import Decision
from playspec.errors import IllegalMove, PlayspecError
from playspec.model.series import Series
from playspec.table.browser.clock import Clock
from playspec.table.browser.compiling import CompiledGame
from playspec.table.browser.database import Database, StoredTable
from playspec.table.browser.gallery import Gallery
from playspec.table.browser.pacemaker import Pacemaker
from playspec.table.browser.presence import Page, Presence
from playspec.table.browser.refusals import Allowance, Refusal
from playspec.table.browser.seating import STAND_IN, Seating, Setup, is_given_up, people_of
from playspec.table.browser.settings import Settings
from playspec.table.browser.thinking import Bots
from playspec.table.sitting import Sitting


@dataclass
class UndoRequest:
    seat: int
    waiting_for: set[int]


class UndoAnswer(NamedTuple):
    """How the last request ended. It stands until the next move."""

    seat: int  # that asked
    refused_by: int | None


def replay(compiled: CompiledGame, setup: Setup, moves: list[Decision]) -> Sitting:
    people, reflexes = people_of(setup.seats), [seating.reflex for seating in setup.seats]
    return Sitting(
        compiled.game, setup.seed, people, reflexes, moves, has_spectators=True, series=setup.series
    )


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
        self.id, self.setup, self.edition = stored.id, stored.setup, stored.edition
        self.invitation, self.rematch = stored.invitation, stored.rematch
        self._database, self._settings, self._bots = database, settings, bots
        self.compiled, self.sitting, self.is_designers = compiled, sitting, is_designers
        self._saved = len(stored.moves) - len(sitting.dropped)
        self.pages, self.gallery = Presence(self._on_absence), Gallery()
        self.allowances = defaultdict[int | None, Allowance](partial(Allowance, 100, 25))
        self.clock = Clock(sitting.state.time)
        self.undo: UndoRequest | None = None
        self.undo_answer: UndoAnswer | None = None
        self.fault: str | None = None  # that stopped a bot or the clock
        self.problem: str | None = None  # in the designer's files
        self.is_closed = False
        self._was_over = stored.is_over
        self._pacemaker = Pacemaker(self, bots, settings.think)

    @property
    def is_over(self) -> bool:
        return self.sitting.state.is_over or is_given_up(self.setup.seats)

    @property
    def series(self) -> Series | None:
        """With this game, once it is over. One that is given up scores nothing."""
        series, state, seats = self.setup.series, self.sitting.state, self.setup.seats
        if not series or not self.is_over:
            return series
        if state.is_over:
            return series.after(state.scores, state.winners)
        gone = {seat for seat, each in enumerate(seats) if each.has_resigned}
        teams = model_of(self.compiled.game).scoring.fixed_teams
        gone = gone.union(*(team for team in teams if gone.intersection(team)))
        return series.after([0] * len(seats), [s for s in range(len(seats)) if s not in gone])

    @property
    def contenders(self) -> list[int]:
        """The people who are still in a game against the clock."""
        if not self.compiled.is_timed or self.is_over:
            return []
        lost = self.sitting.observe(None).lost
        return [seat for seat in self.sitting.people if seat not in lost]

    @property
    def unready(self) -> list[int]:
        """Those whom the clock is waiting for."""
        ready = self.pages.ready
        return [seat for seat in self.contenders if seat not in ready]

    @property
    def game_time(self) -> int:
        """The clock runs at every table, to pace the bots, but only a timed game is told of it."""
        return self.clock.now if self.compiled.is_timed else 0

    def prompt(self, seat: int) -> str:
        """Names the seat's open question. No other question at this table has the same name."""
        return f"{self.edition}.{self.sitting.observe(seat).prompt}"

    # Pages

    def join(self, seat: int | None) -> Page:
        page = self.pages.join(seat)
        self.changed()
        return page

    def leave(self, page: Page) -> None:
        self.pages.leave(page)
        self._on_absence(page)

    def hear(self, page: Page) -> None:
        was_silent = page.is_silent
        self.pages.hear(page, is_timed=self.compiled.is_timed)
        if was_silent:
            self.changed()

    def _on_absence(self, page: Page) -> None:
        """The time since the page was last heard is given back."""
        if self.clock.is_running and page.seat in self.unready:
            then = self.clock.now - int(1000 * page.quiet_for)
            self.clock.set(max(then, self.sitting.state.time), is_running=False)
        self.changed()

    def close(self) -> None:
        self.is_closed = True
        self.changed()

    def set_ready(self, seat: int, is_ready: bool) -> None:
        for page in self.pages:
            page.is_ready = is_ready if page.seat == seat else page.is_ready
        self.changed()

    def hint(self, seat: int, prompt: str) -> Coroutine[None, None, str]:
        """What the expert would do, which sees only what the seat does."""
        self._check_playing(seat)
        if seat not in self.sitting.state.actors or prompt != self.prompt(seat):
            raise Refusal("stale", "You are not being asked that now.")
        if self.compiled.is_real_time:
            raise Refusal("not-yours", "There are no hints against a clock.")
        state, seed = self.sitting.state.clone(), self.sitting.move_count
        return self._bots.choose(self.compiled, state, seat, "expert", seed)

    # Seats

    def take_seat(self, seat: int, name: str, key: str) -> None:
        if not (seating := self._seating(seat)).is_open or self.is_over:
            raise Refusal("stale", "That seat is no longer open.")
        self._reseat(seat, seating._replace(name=name, holder="guest", stand_in=None), key)

    def hand_over(self, seat: int, by: int | None) -> None:
        """To a bot. Somebody else may do that only while the seat's person is away."""
        self._check_playing(seat)
        if seat != by and seat in self.pages.here:
            raise Refusal("not-yours", "Its player is here, and only they can give it to a bot.")
        self._reseat(seat, self._seating(seat)._replace(stand_in=STAND_IN))

    def take_back(self, seat: int) -> None:
        if (seating := self._seating(seat)).has_resigned:
            raise Refusal("not-yours", "You have resigned from this game.")
        self._reseat(seat, seating._replace(stand_in=None))

    def resign(self, seat: int) -> None:
        self._check_not_over()
        self._reseat(seat, self._seating(seat)._replace(stand_in=STAND_IN, has_resigned=True))

    def _seating(self, seat: int) -> Seating:
        if not 0 <= seat < len(self.setup.seats):
            raise Refusal("malformed", f"The seats are 0 to {len(self.setup.seats) - 1}.")
        return self.setup.seats[seat]

    def _check_not_over(self) -> None:
        if self.is_over:
            raise Refusal("game-over", "The game is over.")

    def _check_playing(self, seat: int) -> None:
        self._check_not_over()
        if self._seating(seat).played_by:
            raise Refusal("not-yours", "A bot is playing that seat.")

    def _reseat(self, seat: int, seating: Seating, key: str | None = None) -> None:
        self._database.reseat(self.id, seat, seating, key)
        seats = [seating if at == seat else each for at, each in enumerate(self.setup.seats)]
        self.setup, self.sitting.people = replace(self.setup, seats=seats), people_of(seats)
        if self.undo and seating.played_by:  # a bot neither asks nor is asked
            rest = UndoRequest(self.undo.seat, self.undo.waiting_for - {seat})
            return self._settle(None if seat == rest.seat or self.is_over else rest)
        self.changed()

    # Moves

    def move(self, seat: int, text: str, prompt: str, seen: int | None = None) -> None:
        """`seen` is the number of moves that the seat's page had shown."""
        if seen is not None and self.sitting.was_beaten_to(seat, text, seen):
            raise Refusal("beaten", "Somebody else was first, so your move was not made.")
        if prompt != self.prompt(seat):
            raise Refusal("stale", "That move answers an earlier question, so it was not made.")
        self._check_playing(seat)
        if self.unready or self.clock.count_in:
            raise Refusal("paused", "The clock is stopped until everyone is ready.")
        if self.undo and self.sitting.is_against_the_clock:  # the bots could not answer it
            raise Refusal("paused", "The clock is stopped until the undo is settled.")
        self.play(partial(self.sitting.move, seat, text, self.game_time))

    def play(self, change: Callable[[], None]) -> None:
        sitting, before = self.sitting, self.sitting.move_count
        sitting.has_spectators = any(page.seat not in sitting.people for page in self.pages)
        change()
        try:
            self._database.write_moves(self.id, self._saved, sitting.moves[self._saved :])
        except Refusal:
            sitting.go_back_to(before)
            raise
        self._saved, self.fault, sitting.dropped = sitting.move_count, None, []
        self.undo = self.undo_answer = None
        if self.game_time < sitting.state.time:  # an idle deadline passed at once
            self.clock.set(sitting.state.time, self.clock.is_running)
        self.changed()

    def check_undo(self, seat: int) -> None:
        if self.is_over:
            raise Refusal("no-undo", "The game is over, and its record is out.")
        self._check_playing(seat)
        self.sitting.check_undo(seat)

    def ask_to_undo(self, seat: int, prompt: str) -> None:
        if prompt != self.prompt(seat) or self.undo:
            raise Refusal("stale", "The table has changed, or an undo is already being asked for.")
        self.check_undo(seat)
        self._settle(UndoRequest(seat, set(self.sitting.people) - {seat}))

    def answer_undo(self, seat: int, agrees: bool) -> None:
        """Anyone who plays may say no, and so the asker may withdraw."""
        if not self.undo or (agrees and seat not in self.undo.waiting_for):
            raise Refusal("stale", "You are not being asked about an undo.")
        self._check_playing(seat)
        asker = self.undo.seat
        self._settle(UndoRequest(asker, self.undo.waiting_for - {seat}) if agrees else None)
        self.undo_answer = self.undo_answer if agrees else UndoAnswer(asker, seat)

    def _settle(self, request: UndoRequest | None) -> None:
        if request and not request.waiting_for:
            kept = self.sitting.move_count - self.sitting.undoable(request.seat)
            self._database.write_moves(self.id, kept, [], self.edition + 1)
            self.sitting.undo(request.seat)
            self.sitting.dropped, self.undo_answer = [], UndoAnswer(request.seat, None)
            return self._begin_edition(kept)
        self.undo, self.undo_answer = request, None
        self.changed()

    # A designer's edits

    async def change_game(self, compiled: CompiledGame) -> None:
        """Moves that no longer apply are kept until another is made, so an edit can be undone."""
        version = None
        while version != self.sitting.version:  # play goes on meanwhile
            version, moves = self.sitting.version, self._database.moves(self.id)
            sitting = await asyncio.to_thread(replay, compiled, self.setup, moves)
        self._database.change_spec(self.id, compiled.spec, self.edition + 1)
        self.compiled, self.sitting, sitting.people = compiled, sitting, self.sitting.people
        self._begin_edition(len(moves) - len(sitting.dropped))

    def play_on(self) -> None:
        """Gives up the moves that an edit set aside, so that the bots and the clock go on."""
        self.play(lambda: None)

    def show_problem(self, problem: str | None) -> None:
        if problem != self.problem:
            self.problem = problem
            self.changed()

    def show_fault(self, fault: str) -> None:
        self.fault = fault
        self.changed()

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

    def _begin_edition(self, saved: int) -> None:
        self.edition, self._saved, self.undo, self.fault = self.edition + 1, saved, None, None
        self.clock.set(self.sitting.state.time, is_running=False)
        self.changed()

    def changed(self) -> None:
        is_timed = self.compiled.is_timed
        is_held = self.unready or self.undo or self.is_closed or is_given_up(self.setup.seats)
        is_running = bool(self.pages) and not (is_held or (is_timed and self.sitting.dropped))
        if is_running != self.clock.is_running:
            count_in = self._settings.count_in if self.contenders else 0
            self.clock.set(self.clock.now, is_running, count_in)
        if self.is_over != self._was_over:
            self._was_over = self.is_over
            self._database.mark_over(self.id, is_over=self.is_over)
        for page in self.pages:
            page.has_news.set()
        self._pacemaker.follow()
