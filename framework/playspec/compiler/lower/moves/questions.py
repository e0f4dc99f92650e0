"""Lowers questions: list the legal moves, get an answer, and act on it.

The wait is at the top of a loop, so resuming lists the moves again. That one piece of code then
serves to show them, to check an answer, and to pick one at random in a playout.
"""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import ExitStack, contextmanager

from playspec.compiler import ir
from playspec.compiler.description import NO_MOVE, QUESTION, Note
from playspec.compiler.lower import audiences, calls, fields, telling
from playspec.compiler.lower.builder import Builder
from playspec.compiler.lower.lowerings import STATEMENTS
from playspec.compiler.lower.moves import decoding, listing, picking
from playspec.compiler.lower.moves.numbering import plan_move
from playspec.compiler.subset import cell
from playspec.dsl import tree as t
from playspec.dsl.modelling.components import modelled_type
from playspec.runtime import machine as m


@STATEMENTS.lowers(t.Ask)
def _ask(b: Builder, node: t.Ask) -> None:
    _Question(b, node).lower()


def _is_arriving() -> ir.Expr:
    """Whether play has just reached the question, rather than being resumed to look or answer."""
    return ir.op("<=", cell("mode"), m.AUTOMATIC)


class _Question:
    def __init__(self, b: Builder, node: t.Ask) -> None:
        self._b, self._node, self._where = b, node, node.where
        seats, me = node.seats, b.unit.book.me
        self._is_me = node.style != "one" or (isinstance(seats, t.Local) and seats.var is me)
        self._answers = [*node.answers, *([node.passing] if node.passing else [])]
        self._plans = {a: plan_move(b.unit, a.move, self._is_me) for a in self._answers}
        self._site = b.site(node.where, QUESTION)
        self._seat, self._answer, self._count = b.keep(0), b.keep(0), b.fresh()
        self._nothing = m.SKIPPED if node.passing else m.STUCK

    def lower(self) -> None:
        node = self._node
        if node.style == "together":
            return self._together()
        if node.style == "one" and not self._reads_its_seat:
            self._find_seat()
        if node.deadline or node.style == "race":
            self._timed()
        else:
            self._untimed()
        self._act()

    @property
    def _reads_its_seat(self) -> bool:
        """If so it is read again when a scenario has changed the position under the question."""
        node = self._node
        reads = any(isinstance(each, t.Read | t.Apply) for each in t.walk(node.seats))
        return reads and node.style == "one" and not node.deadline

    def _find_seat(self) -> None:
        b, seat, book = self._b, self._seat, self._b.unit.book
        b.set(seat, b.scalar(self._node.seats))
        if len(book.kinds["Player"].items) > book.seats:
            message = "{player} has no seat, and so cannot be asked. Name who chooses."
            b.refuse(ir.op("<", book.seats, seat), self._where, message, seat)
        if b.unit.analysis.has_losers:
            with b.when(fields.has_lost(b, seat)):  # ends their turn, or is a fault outside one
                b.set(cell("unwinding"), ir.op("-", 0, seat))
                message = "This asks a player who has lost, outside a turn of theirs."
                b.set(cell("unwound_at"), b.site(self._where, message))
                b.unwind()

    def _refresh_audiences(self) -> None:
        if self._b.unit.book.audiences:
            with self._b.when(_is_arriving()):
                audiences.refresh(self._b, is_strict=True)

    def _as_mover(self) -> ExitStack:
        stack = ExitStack()
        if self._node.style != "one":
            stack.enter_context(self._b.binding(self._b.unit.book.me, self._seat))
        return stack

    @contextmanager
    def _in_private(self) -> Iterator[None]:
        """A secret that is read to list a seat's moves can be news to that seat alone."""
        b, unseen_by = self._b, cell("unseen_by")
        before = b.keep(unseen_by) if b.unit.analysis.flow.has_secrets else None
        with b.outside_the_story():
            yield
        if before is None:
            return
        with b.when(1 if b.unit.analysis.flow.has_secret_values else ir.CHECKED):
            b.set(unseen_by, ir.op("|", before, ir.op("&", unseen_by, ir.op("<<", 1, self._seat))))

    def _list(self) -> ir.Expr:
        """Lists the seat's moves, and gives whether there are any."""
        b, node, count = self._b, self._node, self._count
        b.set(count, 0)
        b.set(cell("wrong_count"), 0)
        if node.passing or node.style == "race":
            b.set(cell("peeked"), 0)
        with self._as_mover(), self._in_private():
            for answer in node.answers:
                listing.list_move(b, self._plans[answer], self._seat, count)
        some = ir.op("|", count, cell("wrong_count"))
        if node.passing:
            was_asked = ir.op("==", _is_arriving(), 0)
            with b.when(ir.op("|", some, ir.op("|", cell("peeked"), was_asked))):
                listing.add_option(b, "right", count, self._plans[node.passing].first)
        return some

    def _settle(self, timing: int) -> None:
        self._take(self._b.call("ask", self._site, self._seat, self._count, timing, "free"))

    def _start_timer(self, timer: t.Expr) -> None:
        with self._b.outside_the_story():
            self._b.call("start_timer", self._site, self._b.scalar(timer))

    def _take(self, answer: str) -> None:
        b = self._b
        with b.when(ir.op("==", answer, m.FAULT)):
            b.emit(ir.Return(m.FAULT))
        b.set(self._answer, answer)

    def _wait_unless_answered(self, label: str) -> None:
        self._b.break_if(ir.op("!=", self._answer, m.WAIT), label)
        self._b.emit(ir.Wait(self._site))

    def _give_up(self, answer: ir.Expr, label: str) -> None:
        self._b.set(self._answer, answer)
        self._b.emit(ir.Break(label))

    def _pick_in_a_playout(self, label: str) -> None:
        b, node = self._b, self._node
        plans = [self._plans[each] for each in node.answers]
        passing = self._plans[node.passing] if node.passing else None
        if node.timer or not (choice := picking.choice_among(b, plans, passing)):
            return
        with b.unless_checked(), b.when(b.call("is_playing_out")), self._as_mover():
            action = picking.pick(b, choice, self._seat)
            with b.when(ir.op("!=", action, picking.UNPICKED)):
                self._take(b.call("accept_at_once", self._site, self._seat, action))
                b.emit(ir.Break(label))

    def _untimed(self) -> None:
        b = self._b
        with b.loop(1, self._where) as label:
            if self._reads_its_seat:
                with b.when(_is_arriving()):
                    self._find_seat()
            self._refresh_audiences()
            self._pick_in_a_playout(label)
            if timer := self._node.timer:
                with b.when(_is_arriving()):
                    b.set(cell("actors"), ir.op("<<", 1, self._seat))
                    b.set(cell("player"), self._seat)
                    self._start_timer(timer)
            with b.unless(self._list()), b.when(_is_arriving()):
                self._give_up(self._nothing, label)
            if timer:
                self._settle(m.ON_A_TIMER)
            else:
                self._take(b.call("ask_untimed", self._site, self._seat, self._count, "free"))
            self._wait_unless_answered(label)

    def _timed(self) -> None:
        b, node, seat = self._b, self._node, self._seat

        def survey(player: ir.Expr) -> None:
            with b.when(self._is_playing(player)):
                b.set(seat, player)
                self._list()
                b.call("note_options", seat, self._count)
                b.set(listed, seat)

        with b.loop(1, self._where) as label:
            self._refresh_audiences()
            listed = b.keep(0)
            b.set(self._count, 0)
            if node.style == "race":  # or the frame would keep whichever seat was listed last
                b.set(seat, 0)
            with b.when(_is_arriving()):
                due = b.scalar(node.deadline) if node.deadline else m.NEVER
                b.call("begin_survey", self._site, due)
                if node.style == "race":
                    b.each(node.seats, survey)
                else:
                    survey(seat)
                with b.unless(b.call("wake_next")):
                    runs_out = node.style == "race" and node.deadline and node.if_stuck is None
                    self._give_up(b.call("time_out", 1) if runs_out else self._nothing, label)
            b.set(seat, ir.select(cell("seat"), cell("seat"), cell("player")))
            with b.when(ir.op("!=", seat, listed)):
                self._list()
            self._settle(m.ON_THE_CLOCK)
            self._wait_unless_answered(label)

    def _is_playing(self, player: ir.Expr) -> ir.Expr:
        is_seated = ir.op("<=", player, self._b.unit.book.seats)
        return ir.op("&", is_seated, ir.op("==", fields.has_lost(self._b, player), 0))

    def _together(self) -> None:
        b, seat, seats = self._b, self._seat, self._b.unit.book.seats

        def invite(player: ir.Expr) -> None:
            with b.when(self._is_playing(player)):
                b.set(cell("actors"), ir.op("|", cell("actors"), ir.op("<<", 1, player)))

        b.set(cell("actors"), 0)
        b.each(self._node.seats, invite)
        if self._node.timer:
            self._start_timer(self._node.timer)
        with b.loop(seats, self._where) as label:
            b.break_if(ir.op("==", cell("actors"), 0), label)
            self._refresh_audiences()
            b.set(seat, b.call("next_to_pick"))
            b.set(self._answer, self._nothing)
            with b.block() as picked:
                self._pick_in_a_playout(picked)
                with b.when(ir.op("|", self._list(), ir.op("==", _is_arriving(), 0))):
                    self._settle(m.ON_A_TIMER if self._node.timer else m.UNTIMED)
            with b.when(ir.op("==", self._answer, m.WAIT)):
                b.emit(ir.Wait(self._site))
            with b.otherwise():
                b.call("keep_pick", seat, self._answer)
        with (
            b.counting(1, seats + 1, seats, self._where) as player,
            b.when(ir.op("&", ir.op(">>", cell("picked"), player), 1)),
        ):
            b.set(seat, player)
            b.set(self._answer, cell("pick", seat))
            with b.when(ir.op("==", self._answer, m.REDRAW)):
                self._list()
                b.set(self._answer, b.call("redraw_pick", self._count, self._nothing))
            self._act()
        b.set(cell("picked"), 0)

    def _act(self) -> None:
        b, node, answer = self._b, self._node, self._answer
        with b.block() as done:
            if node.deadline:
                with b.when(ir.op("==", answer, m.LATE)):
                    b.statements(node.if_late)
                    b.emit(ir.Break(done))
            with b.when(ir.op("<", answer, 0)):
                if node.if_stuck is not None:
                    with self._as_mover() if node.style == "together" else ExitStack():
                        b.statements(node.if_stuck)
                elif not node.passing:
                    who = "Nobody can" if node.style == "race" else "{player} cannot"
                    b.refuse(1, self._where, f"{who} {NO_MOVE}", self._seat)
                b.emit(ir.Break(done))
            in_order = sorted(self._answers, key=lambda each: self._plans[each].first)
            for each in in_order:
                is_last = each is in_order[-1]
                with b.when(1 if is_last else ir.op("<", answer, self._plans[each].end)):
                    self._play(each)
                    b.emit(ir.Break(done))

    def _play(self, answer: t.Answer) -> None:
        b, arguments = self._b, answer.move.arguments
        with self._as_mover():
            with b.outside_the_story():
                decoding.decode(b, self._plans[answer], self._seat, self._answer)
                telling.trace_played(b, answer.move, self._seat, self._answer)
            with b.if_listening():
                types = [modelled_type(each.var.type) for each in arguments]
                note = b.unit.note(Note("move", [], types, self._site))
                at = calls.pack(b, [b.values[each.var] for each in arguments])
                b.call("tell", m.PLAYED, note, at, self._seat, self._answer)
            b.statements(answer.then)
