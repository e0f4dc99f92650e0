"""Arranges a whole scene, and the log, in a terminal's width."""

from __future__ import annotations

from collections.abc import Callable, Collection, Iterable, Sequence
from functools import partial
from itertools import chain, repeat, zip_longest

from rich.table import Table
from rich.text import Text

from playspec.model.prose import spoken
from playspec.table.scene import Area, Board, Entry, Scene, Score
from playspec.table.sitting import Line
from playspec.table.terminal.boards import BoardDrawing
from playspec.table.terminal.pieces import PieceWriter
from playspec.table.terminal.text import flowed, literal

_GUTTER = 3
_NARROWEST_PANEL, _ROOMY_PANEL = 30, 38


def heading(title: str, width: int) -> Text:
    rule = "─" * (width - literal(title).cell_len - 1)
    return Text.assemble(literal(title, "bold"), " ", literal(rule, "dim"))


def log_lines(log: list[Line], width: int, most: int | None = None) -> list[Text]:
    """A log in lines, where what one seat does in a row runs on."""
    runs: list[list[Text]] = []
    mover = ""
    for line in log:
        if line["about"] == "round":
            runs.append([literal(line["text"], "bold underline")])
            mover = ""
            continue
        is_move = line["about"] == "move"
        who, _, rest = line["text"].partition(" ")
        if not runs or (is_move and who != mover):
            runs.append([literal(who, "bold")] if is_move else [])
            mover = who if is_move else ""
        elif runs[-1]:
            runs[-1][-1].append(";")
        told = line["text"].rstrip(".") + f" ({line['cause']})" * bool(line["cause"])
        runs[-1].append(literal(rest) if is_move else literal(told, "italic"))
    lines = []
    for first, *others in (flowed(run, width - 3) for run in runs):
        lines += [first, *(Text("   ") + each for each in others)]
    if most is None or len(lines) <= most:
        return lines
    return [literal("Type 'log' for what came before this.", "dim"), *lines[1 - most :]]


class Screen:
    """`before` is the scene that this seat saw last, and `names` says who has each seat."""

    def __init__(self, scene: Scene, before: Scene | None, names: Sequence[str]) -> None:
        self._scene, self._names, self._writer = scene, names, PieceWriter(scene["items"])
        self._key: list[Text] = []
        self._before = {entry["id"]: entry for entry in _loose_entries(before)} if before else {}

    def lines(self, width: int, lit: Collection[str] = ()) -> list[Text]:
        """The boards are on the left, and the rest beside or below them, as is shorter."""
        lists = [board for board in self._scene["boards"] if board["shape"] == "list"]
        panels: list[Callable[[int], list[Text]]] = [partial(self._list, each) for each in lists]
        panels += [self._table, self._players]
        left = self._boards(width, lit)
        below = [panel(width) for panel in panels]
        plans = [[*left, *chain(*below)]]
        squeezed = self._boards(max(width - _GUTTER - _ROOMY_PANEL, width // 2), lit)
        is_legible = len(squeezed) <= len(left) + 1  # or else its spaces' words were broken up
        for boards in [left, *[squeezed] * is_legible] if left else ():
            if (room := width - _width(boards) - _GUTTER) >= _NARROWEST_PANEL:
                beside = [panel(room) for panel in panels]
                plans += [
                    [*_beside(boards, [*chain(*beside[:count])]), *chain(*below[count:])]
                    for count in range(1, len(panels) + 1)
                ]
        return min(plans, key=len)

    def _boards(self, width: int, lit: Collection[str]) -> list[Text]:
        boards = self._scene["boards"]
        lines: list[Text] = []
        row: list[Text] = []
        for board in (each for each in boards if each["shape"] != "list"):
            drawn = BoardDrawing(board, self._writer, width, lit).lines()
            drawn = [literal(board["title"], "bold")] * (len(boards) > 1) + drawn
            if row and _width(row) + _GUTTER + _width(drawn) > width:
                lines, row = lines + row, []
            row = _beside(row, drawn) if row else drawn
        lines += row
        once_each = {(each.plain, str(each.style)): each for each in self._writer.key.values()}
        self._key = self._key or sorted(once_each.values(), key=str)
        room = min(max(_width(lines), _NARROWEST_PANEL), width)
        return lines and lines + flowed(self._key, room, "  ")

    def ending(self) -> tuple[Table, list[Text]]:
        """The scores by line, and who has won."""
        scores, table = self._scene["scores"], Table(box=None, pad_edge=False)
        table.add_column("")
        for score in scores:
            table.add_column(self._seat(score["seat"]), justify="right")
        for line in dict.fromkeys(name for score in scores for name in score["lines"]):
            table.add_row(literal(spoken(line)), *(str(s["lines"].get(line, "")) for s in scores))
        if table.row_count:
            table.add_row("total", *(str(score["total"]) for score in scores), style="bold")
        notes = [
            Text.assemble(self._seat(score["seat"]), literal(f": {note}"))
            for score in scores
            if (note := score["reason"] or score["title"])
        ]
        winners = [self._seat(seat) for seat in self._scene["winners"] or ()]
        verb = literal(" win." if len(winners) > 1 else " wins.", "bold")
        return table, [*notes, Text.assemble(Text(" and ").join(winners) or "Nobody", verb)]

    def _seat(self, seat: int) -> Text:
        return self._writer.name(self._scene["players"][seat]["id"])

    def _list(self, board: Board, width: int) -> list[Text]:
        spaces = board["spaces"]
        indent = min(
            max(self._writer.name(space["id"]).cell_len for space in spaces) + 1, width // 2
        )
        lines = [heading(board["title"], width)]
        for space in spaces:
            tokens = self._writer.in_a_row(space)
            lines += _hanging(
                self._writer.name(space["id"]), flowed(tokens, width - indent), indent
            )
        return lines

    def _table(self, width: int) -> list[Text]:
        lines = self._entries(self._scene["table"], width)
        return [heading("Table", width), *lines] if lines else []

    def _players(self, width: int) -> list[Text]:
        areas, lines = self._scene["players"], [heading("Players", width)]
        tags = [self._tag(area) for area in areas]
        indent = max(tag.cell_len for tag in tags) + 2
        indent = indent if indent <= width // 4 else 4
        for area, tag in zip(areas, tags, strict=True):
            body = self._entries(area["entries"], width - indent)
            if area["seat"] is not None and not self._scene["over"]:
                body += flowed(_score(self._scene["scores"][area["seat"]]), width - indent, "  ")
            lines += _hanging(tag, body, indent)
        return lines

    def _tag(self, area: Area) -> Text:
        seat, scene = area["seat"], self._scene
        who = "" if seat is None else " out" if seat in scene["lost"] else f" {self._names[seat]}"
        arrow = literal("» " if seat in scene["actors"] else "  ", "bold")
        return Text.assemble(arrow, self._writer.name(area["id"]), literal(who.rstrip(), "dim"))

    def _entries(self, entries: list[Entry], width: int) -> list[Text]:
        """Short fields share lines, and each long one has lines of its own."""
        short, long = [], []
        for entry in entries:
            if entry["is_blank"] and entry["form"] != "number":
                continue
            if entry["display"] == "cards":
                long.append(literal(entry["label"], "dim"))
                for piece, mark in zip(
                    entry["pieces"], entry.get("marks") or repeat(""), strict=False
                ):
                    first, *rest = flowed(self._writer.card(piece, mark).split(" "), width - 4)
                    long += [Text("  ") + first, *(Text("    ") + line for line in rest)]
                continue
            tokens = self._writer.in_full(entry, self._before.get(entry["id"]))
            if (whole := Text(" ").join(tokens)).cell_len <= min(width, 40):
                short.append(whole)
            else:
                first, *rest = flowed(
                    tokens, width - 2, "  " if entry["display"] == "names" else " "
                )
                long += [first, *(Text("  ") + line for line in rest)]
        return flowed(short, width, "   ") + long


def _loose_entries(scene: Scene) -> Iterable[Entry]:
    return [*scene["table"], *(entry for area in scene["players"] for entry in area["entries"])]


def _score(score: Score) -> list[Text]:
    lines = {name: points for name, points in score["lines"].items() if points != 0}
    if not score["lines"] or set(score["lines"].values()) == {None}:
        return []
    known = sum(points or 0 for points in lines.values())
    total = f"{known}{' + ?' * (score['total'] is None)}"
    parts = [f"{spoken(name)} {'?' if n is None else n}" for name, n in lines.items()]
    details = [literal(part, "dim italic") for part in parts if len(score["lines"]) > 1]
    return [Text.assemble(literal("score ", "dim"), literal(total, "bold")), *details]


def _width(lines: list[Text]) -> int:
    return max((line.cell_len for line in lines), default=0)


def _hanging(tag: Text, body: list[Text], indent: int) -> list[Text]:
    if tag.cell_len >= indent:
        return [tag, *(Text(" " * indent) + line for line in body)]
    return _beside([tag], body, indent)


def _beside(left: list[Text], right: list[Text], at: int = 0) -> list[Text]:
    at = at or _width(left) + _GUTTER
    return [
        Text.assemble(one, " " * (at - one.cell_len), other) if other else one
        for one, other in zip_longest(left, right, fillvalue=Text())
    ]
