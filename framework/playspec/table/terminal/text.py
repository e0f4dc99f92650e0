"""Styled text, and its flow into lines. Users' text stays text: no control code gets through."""

from __future__ import annotations

import re
from collections.abc import Iterable

from rich.color import Color, blend_rgb
from rich.style import Style
from rich.text import Text

_CONTROL = re.compile("[\x00-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069]")
_FELT = Color.parse("#181b20").get_truecolor()
_INK = "#d7dce2"
_DARKEST, _LIGHTEST = 300, 700  # sums of red, green and blue that read well on any background


def literal(text: str, style: Style | str = "") -> Text:
    return Text().append(_CONTROL.sub("\ufffd", text), style)


def paint(colour: str | None) -> Style:
    """Black and white get a backing, since either may be the terminal's own background."""
    if colour is None:
        return Style()
    brightness = sum(Color.parse(colour).get_truecolor())
    if brightness < _DARKEST:
        return Style(color="#ffffff", bgcolor=colour, bold=True)
    if brightness > _LIGHTEST:
        return Style(color="#000000", bgcolor=colour)
    return Style(color=colour, bold=True)


def ground(colour: str | None) -> Style:
    tint = blend_rgb(_FELT, Color.parse(colour).get_truecolor(), 0.25) if colour else _FELT
    return Style(color=_INK, bgcolor=Color.from_triplet(tint))


def flowed(tokens: Iterable[Text], width: int, gap: str = " ") -> list[Text]:
    """Tokens in lines. Only one that is wider than a line is broken."""
    lines: list[Text] = []
    for token in tokens:
        if lines and lines[-1].cell_len + len(gap) + token.cell_len <= width:
            lines[-1] = Text.assemble(lines[-1], gap, token)
        elif token.cell_len <= width:
            lines.append(token)
        elif " " in token.plain.strip():
            lines += flowed(token.split(" "), width)
        else:
            step = max(width * len(token) // token.cell_len, 1)
            lines += token.divide(range(step, len(token), step))
    return lines
