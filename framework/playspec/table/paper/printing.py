"""Makes a kit into a PDF, or into the sheets of cards that virtual tabletops import."""

from __future__ import annotations

import io
import math
from collections.abc import Iterator, Sequence
from itertools import groupby
from pathlib import Path
from typing import NamedTuple

import pypdfium2

from playspec.engine.naming import counted
from playspec.errors import Problem, Source
from playspec.model.prose import capitalised
from playspec.table.paper.booklet import add_pad, add_rulebook
from playspec.table.paper.faces import draw_back, draw_face
from playspec.table.paper.fonts import font_named
from playspec.table.paper.images import Images
from playspec.table.paper.kit import Kit
from playspec.table.paper.maps import add_map
from playspec.table.paper.pen import Pen, Rect
from playspec.table.paper.pieces import Stack
from playspec.table.paper.sheets import Sheets

_COLUMNS, _ROWS, _WIDEST = 10, 7, 4096  # the most cards and pixels that such a sheet may have
_CARD_PIXELS = 750  # across


class Printed(NamedTuple):
    path: Path
    data: bytes
    about: str


def _with_count(stack: Stack, players: int) -> str:
    others = sum(n for f, n in stack.copies.items() if f.players and players not in f.players)
    more = f", and {others:,} for fewer players" * bool(others)
    return f"{stack.title} ({sum(stack.copies.values()) - others:,}{more})"


class Press:
    def __init__(self, kit: Kit, fonts: Sequence[str], *, saves_ink: bool) -> None:
        self._kit, model = kit, kit.box.model
        self._title = model.layout.title or model.name
        images = Images(kit.folders, saves_ink=saves_ink)
        self._pen = Pen([*map(font_named, fonts)], images, saves_ink=saves_ink)
        self._pen.pdf.set_title(self._title)

    def pdf(self, path: Path, paper: str, *, with_backs: bool) -> Printed:
        kit = self._kit
        is_two_sided = with_backs and any(each.has_backs for each in kit.stacks)
        sheets = Sheets(self._pen, paper, self._title, is_two_sided=is_two_sided)
        in_order = sorted(kit.stacks, key=lambda each: (not each.has_backs, each.form == "token"))
        groups = groupby(in_order, lambda each: (each.size, each.kind * each.has_backs))
        for _, stacks in groups:
            sheets.add([*stacks])
        for board in kit.maps:
            add_map(sheets, board)
        if kit.has_pad:
            add_pad(sheets, kit.box)
        if kit.rulebook:
            add_rulebook(sheets, kit.rulebook)
        parts = [_with_count(each, kit.box.model.seats) for each in kit.stacks]
        parts += [*(each.title for each in kit.maps), *["the rulebook"] * bool(kit.rulebook)]
        how = "Print it at full size" + ", on both sides, turning on the long edge" * is_two_sided
        about = f"{counted(self._pen.pdf.page, 'page')}, with {', '.join(parts)}. {how}."
        if kinds := " and ".join(kit.box.left_out()):
            about += (
                f" The texts of {kinds} are only in the rulebook. For cards, give a 'print' size."
            )
        return Printed(path, bytes(self._pen.pdf.output()), about)

    def deck_sheets(self, path: Path) -> Iterator[Printed]:
        """Each ends with a back, which is what those programs show of a hidden card."""
        pages: list[tuple[Path, str, int]] = []
        decks = [each for each in self._kit.stacks if each.form in ("card", "tile")]
        for number, stack in enumerate(decks):
            stem = path.stem + f"-{stack.kind}" * bool(number)
            pages += self._deck(stack, path.with_stem(stem))
        with pypdfium2.PdfDocument(bytes(self._pen.pdf.output())) as document:
            for page, (file, about, columns) in zip(document, pages, strict=False):
                wide, high = page.get_size()
                scale = min(min(_CARD_PIXELS * columns, _WIDEST - 1) / wide, (_WIDEST - 1) / high)
                page.render(scale).to_pil().save(data := io.BytesIO(), "PNG")
                yield Printed(file, data.getvalue(), about)

    def _deck(self, stack: Stack, path: Path) -> Iterator[tuple[Path, str, int]]:
        pen, (wide, high), most = self._pen, stack.size, _COLUMNS * _ROWS - 1
        faces = [face for face, count in stack.copies.items() for _ in range(count)]
        for start in range(0, len(faces), most):
            some = faces[start : start + most]
            columns = min(len(some) + 1, _COLUMNS)
            rows = max(math.ceil((len(some) + 1) / columns), 2)
            pen.pdf.add_page("P", (columns * wide, rows * high))
            cells = [
                Rect(wide * c, high * r, wide, high) for r in range(rows) for c in range(columns)
            ]
            for face, cell in zip(some, cells, strict=False):
                draw_face(pen, stack, face, cell)
            draw_back(pen, stack, cells[-1])
            file = path.with_stem(path.stem + f"-{start // most + 1}" * bool(start))
            yield file, f"{len(some)} of {stack.title}, {columns} across and {rows} down.", columns
        pen.pdf.add_page("P", stack.size)
        draw_back(pen, stack, Rect(0, 0, wide, high))
        yield path.with_stem(f"{path.stem}-back"), "their back.", 1

    def problems(self, files: Sequence[Source]) -> Iterator[Problem]:
        """With all that has been drawn so far."""
        spans = {(each.owner, each.name): each.where for each in self._kit.box.model.names}
        for (kind, word, name), fault in self._pen.faults:
            span = spans.get((kind, word)) or spans.get(("", kind))
            subject = f"{kind} '{name}'" if word else capitalised(name)
            yield Problem(f"{subject}: {fault}.", span.location(files) if span else None)
