"""Draws on a PDF, in millimetres. Whatever it cannot draw whole, it marks and notes."""

from __future__ import annotations

import unicodedata
from collections.abc import Sequence
from typing import Literal, NamedTuple, TypeAlias

from fpdf import FPDF
from fpdf.bidi import auto_detect_base_direction
from fpdf.enums import MethodReturnValue, TextDirection
from PIL import ImageColor

from playspec.engine.artwork import Unusable
from playspec.table.geometry import Point
from playspec.table.paper import fonts
from playspec.table.paper.images import Images

Colour: TypeAlias = tuple[int, int, int]

INK, GREY, WHITE = (25, 25, 25), (130, 130, 130), (255, 255, 255)
_PLAIN = "#b9b4a8"
_LEADING = 1.22 * 25.4 / 72  # from one line to the next, for each point of a font's size
_SMALLEST, _STEP = 5.0, 0.88
_LACKING, _GOES_ON = "\N{WHITE SQUARE}", "… (does not fit)"


class Rect(NamedTuple):
    x: float
    y: float
    w: float
    h: float

    def inset(self, by: float) -> Rect:
        return Rect(self.x + by, self.y + by, self.w - 2 * by, self.h - 2 * by)

    def top(self, height: float) -> Rect:
        return self._replace(h=height)

    def below(self, height: float) -> Rect:
        """What is left under so much of its top."""
        return self._replace(y=self.y + height, h=self.h - height)

    @property
    def centre(self) -> Point:
        return self.x + self.w / 2, self.y + self.h / 2


def rgb(colour: str | None, strength: float = 1) -> Colour:
    """Mixed with white."""
    full = ImageColor.getrgb(colour or _PLAIN)[:3]
    red, green, blue = (round(255 - strength * (255 - each)) for each in full)
    return red, green, blue


def darker(colour: str | None) -> Colour:
    red, green, blue = (round(0.72 * each) for each in rgb(colour))
    return red, green, blue


def aligned(text: str, align: str) -> str:
    """Text that runs from the right starts there."""
    is_from_the_right = auto_detect_base_direction(text) == TextDirection.RTL
    return "R" if align == "L" and is_from_the_right else align


class Pen:
    """`subject` is what is being drawn: a kind, an item's word, and what to call it."""

    def __init__(self, named: Sequence[fonts.Font], images: Images, *, saves_ink: bool) -> None:
        self.pdf, self.saves_ink, self._images = FPDF(unit="mm"), saves_ink, images
        self.pdf.set_auto_page_break(False)
        self.pdf.c_margin = 0
        # Or `{nb}` on a card would be the number of pages.
        self.pdf.alias_nb_pages(None)  # type: ignore[arg-type]
        self.subject = "", "", ""
        self.faults: dict[tuple[tuple[str, str, str], str], None] = {}
        self._letters, self._lacking, self._fallbacks = {ord("\n")}, set[int](), list[str]()
        self._fits: dict[tuple[object, ...], tuple[float, str, float]] = {}
        first, *others = *named, fonts.read_font(fonts.REGULAR)
        assert first
        self.pdf.add_font("main", "", first.file)
        self.pdf.add_font("main", "B", first.file if named else fonts.BOLD)
        self._letters |= first.letters
        for each in filter(None, others):
            self._fall_back_on(each)

    def note(self, fault: str) -> None:
        self.faults[self.subject, fault] = None

    # Text

    def _fall_back_on(self, font: fonts.Font) -> None:
        self._fallbacks.append(name := f"fallback{len(self._fallbacks)}x")
        self.pdf.add_font(name, "", font.file)
        self.pdf.set_fallback_fonts(self._fallbacks, exact_match=False)
        self._letters |= font.letters

    def printable(self, text: str) -> str:
        """It also readies the fonts for this text."""
        text = "".join(
            " " if each.isspace() and each not in "\n\N{NO-BREAK SPACE}" else each for each in text
        )
        visible = {ord(each) for each in text if not fonts.is_invisible(each)}
        while (new := visible - self._letters - self._lacking) and (font := fonts.font_with(new)):
            self._fall_back_on(font)
        self._lacking |= new
        for letter in map(chr, sorted(visible & self._lacking)):
            name = unicodedata.name(letter, f"U+{ord(letter):04X}").lower()
            self.note(f"no font here has '{letter}', {name}. Install one, or give it with --font")
        self.pdf.set_text_shaping(fonts.needs_shaping(text))
        return "".join(
            each if ord(each) in self._letters else _LACKING * (ord(each) in visible)
            for each in text
        )

    def font(self, size: float, *, bold: bool = False, colour: Colour = INK) -> float:
        """Gives the height of a line."""
        self.pdf.set_font("main", "B" * bold, size)
        self.pdf.set_text_color(*colour)
        return size * _LEADING

    def height_of(self, text: str, width: float, size: float, *, bold: bool = False) -> float:
        return (
            self.font(size, bold=bold) * len(self._lines(self.printable(text), width))
            if text
            else 0
        )

    def _lines(self, text: str, width: float) -> list[str]:
        output = MethodReturnValue.LINES
        return self.pdf.multi_cell(width, 1, text, align="L", dry_run=True, output=output)  # type: ignore[return-value]

    def text(
        self,
        text: str,
        area: Rect,
        size: float,
        *,
        bold: bool = False,
        align: Literal["L", "C", "R"] = "C",
        at: float = 0.5,
        colour: Colour = INK,
    ) -> None:
        """As large as fits, up to `size`. `at` is 0 for the top of its area, and 1 for the foot."""
        if not (text := self.printable(text)).strip():
            return
        key = text, round(area.w, 2), round(area.h, 2), size, bold
        if key not in self._fits:
            self._fits[key] = self._fit(text, area, size, bold)
        size, fitting, height = self._fits[key]
        if fitting != text:
            self.note("its text does not fit. Shorten it, or give its kind a larger 'print' size")
        line = self.font(size, bold=bold, colour=colour)
        self.pdf.set_xy(area.x, area.y + at * max(area.h - height, 0))
        self.pdf.multi_cell(area.w, line, fitting, align=aligned(text, align))

    def _fit(self, text: str, area: Rect, size: float, bold: bool) -> tuple[float, str, float]:
        """A word is broken only at the smallest size, or in a script that has no spaces."""
        words = [each for each in text.split() if unicodedata.east_asian_width(each[0]) != "W"]
        longest = max(words or text.split()[:1], key=len)[: None if words else 1]
        while True:
            line, is_last = self.font(size, bold=bold), size <= _SMALLEST
            if is_last or (self.pdf.get_string_width(longest) <= area.w and line <= area.h + 0.01):
                lines = self._lines(text, area.w)
                if line * len(lines) <= area.h + 0.01 or (is_last and len(lines) == 1):
                    return size, text, line * len(lines)
                if is_last:
                    kept = lines[: max(int(area.h / line) - 1, 0)]
                    return size, "\n".join([*kept, _GOES_ON]), area.h
            size = max(size * _STEP, _SMALLEST)

    # Shapes and pictures

    def paint(self, colour: str | None, strength: float, line: float = 0.3) -> str:
        """Sets the colours for a shape, and gives its style. To save ink, only its rim has any."""
        is_pale = sum(rgb(colour)) > 690
        self.pdf.set_draw_color(*(GREY if is_pale else rgb(colour)))
        self.pdf.set_line_width(max(line, 0.8 * strength) if self.saves_ink else line)
        self.pdf.set_fill_color(*(WHITE if self.saves_ink else rgb(colour, strength)))
        return "DF"

    def ink_on(self, colour: str | None, strength: float) -> Colour:
        return WHITE if sum(rgb(colour, strength)) < 330 and not self.saves_ink else INK

    def line(self, start: Point, end: Point, width: float = 0.15, colour: Colour = INK) -> None:
        self.pdf.set_draw_color(*colour)
        self.pdf.set_line_width(width)
        self.pdf.line(*start, *end)

    def picture(self, file: str, area: Rect, *, is_backdrop: bool = False) -> None:
        """Whole, in the middle of its area. A backdrop is stretched, as at the table."""
        try:
            data = self._images.get(file, 4000 if is_backdrop else 1000)
        except Unusable as why:
            self.note(f"the picture '{file}' {why}")
            return self.text("no picture", area, 7, colour=GREY)
        self.pdf.image(data, *area, keep_aspect_ratio=not is_backdrop)
