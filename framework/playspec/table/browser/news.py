"""All that one page is told of its table. static/protocol.d.ts has the same shapes."""

from __future__ import annotations

from importlib.metadata import version
from typing import Any, TypeVar

from playspec.engine.game import model_of
from playspec.engine.live import Preview
from playspec.engine.naming import seat_name
from playspec.errors import PlayspecError
from playspec.model.series import letter_of, standings_table, verdict
from playspec.table.browser.live_table import LiveTable
from playspec.table.browser.seating import Link
from playspec.table.phrases import phrases_of
from playspec.table.scene import Scene
from playspec.table.sitting import Line

T = TypeVar("T")

_RELEASE = version("playspec")


def _interleaved(lines: list[Line]) -> dict[str, Any]:
    """`log` has what happened, and `story` what came of it, each after so many of those."""
    log: list[Line] = []
    story: list[dict[str, Any]] = []
    for line in lines:
        if line["about"] in ("change", "round"):
            story.append({**line, "follows": len(log)})
        else:
            log.append(line)
    return {"log": log, "story": story}


class News:
    def __init__(self, table: LiveTable, link: Link, *, is_designer: bool) -> None:
        self._table, self._link, self._is_designer = table, link, is_designer
        self._edition, self._logged = -1, 0

    def rules(self) -> dict[str, Any]:
        compiled = self._table.compiled
        return {
            "type": "rules",
            "release": _RELEASE,  # a page left open over an upgrade reloads when this changes
            "items": compiled.scenery.items,
            "phrases": phrases_of(model_of(compiled.game)),
            "rulebook": compiled.rulebook,
            "mods": compiled.game.mods,
            "has_secrets": compiled.has_secrets,
            "reflex_moves": compiled.reflex_moves,
            "backdrops": [id_[:-1] for id_ in compiled.art if id_.endswith(":")],
            "may_save": self._is_designer,
            "role": self._link.role,
        }

    def past(self, after: int) -> dict[str, Any]:
        state = self._table.sitting.state_after(after)
        return self._as_sent(self._table.compiled.scenery.scene(state, self._link.seat))

    def _as_sent(self, scene: Scene) -> dict[str, Any]:
        return self._shown({key: value for key, value in scene.items() if key != "items"})

    def _shown(self, data: T) -> T:
        self._table.gallery.note(self._link.seat, data, self._table.compiled.art)
        return data

    def position(self, rematch: str | None) -> dict[str, Any]:
        """The log goes on from where the last one stopped."""
        table, seat, sitting = self._table, self._link.seat, self._table.sitting
        clock, undo, why_no_undo = table.clock, table.undo, self._why_no_undo()
        since = self._logged if self._edition == table.edition else 0
        plays = seat in sitting.people and not table.is_over
        is_inviting = seat is not None and any(each.is_open for each in table.setup.seats)
        scenery, known = table.compiled.scenery, sitting.observe(seat)  # it lists the moves once
        message = {
            "type": "table",
            "scene": self._as_sent(scenery.scene_of(known)),
            "moves": self._shown(scenery.moves_of(known) if plays else []),
            "prompt": None if seat is None else table.prompt(seat),
            "made": sitting.move_count,
            "is_over": table.is_over,
            "log_since": since,
            **_interleaved(sitting.log(seat, since)),
            "glimpse": self._shown(self._glimpse(since)),
            "seats": self._seats(),
            "invitation": table.invitation if is_inviting else None,
            "rematch": rematch,
            "series": self._series(),
            "unready": table.unready,
            "clock": None,
            "may_undo": not why_no_undo,
            "why_no_undo": why_no_undo,
            "undo": None,
            "undo_answer": table.undo_answer and table.undo_answer._asdict(),
            "problem": table.problem or table.fault,
            "dropped": len(sitting.dropped),
            "why_dropped": sitting.why_dropped if sitting.dropped and self._is_designer else "",
        }
        if table.compiled.is_timed:
            count_in = {"count_in": clock.count_in} if clock.count_in else {}
            message["clock"] = {"now": clock.now, "runs": clock.is_running, **count_in}
        if undo:
            moves, waiting = sitting.undoable(undo.seat), sorted(undo.waiting_for)
            message["undo"] = {"seat": undo.seat, "moves": moves, "waiting_for": waiting}
        self._edition, self._logged = table.edition, sitting.move_count + 1
        return message

    def previews(self, texts: list[str]) -> dict[str, Any]:
        seat, table = self._link.seat, self._table
        found = {} if seat is None else table.sitting.previews(seat, texts)
        return {
            "type": "previews",
            "prompt": None if seat is None else table.prompt(seat),
            "made": table.sitting.move_count,
            "moves": {text: found.get(text, Preview([], False))._asdict() for text in texts},
        }

    def _glimpse(self, since: int) -> dict[str, Any] | None:
        """Of the latest move that has one, among those that the page has not seen."""
        sitting, seat = self._table.sitting, self._link.seat
        for move in range(sitting.move_count, since - 1, -1) if since else ():
            if state := sitting.glimpse(seat, move):
                scene = self._table.compiled.scenery.scene(state, seat)
                return {
                    "boards": scene["boards"],
                    "players": scene["players"],
                    "table": scene["table"],
                }
        return None

    def _series(self) -> dict[str, Any] | None:
        before, series, seats = (
            self._table.setup.series,
            self._table.series,
            self._table.setup.seats,
        )
        if not before or not series:
            return None
        names = [""] * len(seats)
        for seat, each in enumerate(seats):
            player = before.player_at(seat)
            names[player] = (
                each.name or f"{letter_of(player)} ({each.bot or 'now ' + seat_name(seat)})"
            )
        return {
            "title": before.title,
            "rows": standings_table(series, names) if series.results else [],
            "verdict": verdict(series, names) if series.is_over else "",
        }

    def _seats(self) -> list[dict[str, Any]]:
        here = self._table.pages.here
        return [
            {
                "name": each.name,
                "bot": each.bot,
                "is_here": bool(each.bot) or seat in here,
                "is_open": each.is_open,
                "has_stand_in": bool(each.stand_in),
                "has_resigned": each.has_resigned,
            }
            for seat, each in enumerate(self._table.setup.seats)
        ]

    def _why_no_undo(self) -> str:
        if self._link.seat is None:
            return "A spectator can only watch."
        try:
            self._table.check_undo(self._link.seat)
        except PlayspecError as refusal:
            return str(refusal)
        return ""
