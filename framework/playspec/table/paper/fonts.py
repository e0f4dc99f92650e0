"""Finds a font for each letter: among those that were named, the usual one, or any installed."""

from __future__ import annotations

import unicodedata
from functools import cache
from pathlib import Path
from typing import NamedTuple

import matplotlib
from fontTools.ttLib import TTFont
from matplotlib.font_manager import findSystemFonts

from playspec.errors import UsageError, suggest

_USUAL = Path(matplotlib.get_data_path(), "fonts", "ttf")
REGULAR, BOLD = _USUAL / "DejaVuSans.ttf", _USUAL / "DejaVuSans-Bold.ttf"


class Font(NamedTuple):
    file: Path
    family: str
    is_regular: bool
    letters: frozenset[int]


@cache
def read_font(file: Path) -> Font | None:
    """Of a collection, its first. None if it is no font that can be embedded."""
    try:
        with TTFont(file, fontNumber=0, lazy=True) as font:
            names, letters = font["name"], frozenset(font.getBestCmap())
            is_regular = names.getBestSubFamilyName() in ("Regular", "Book", "Normal", "Roman")
            return Font(file, names.getBestFamilyName(), is_regular, letters)
    except Exception:  # fontTools raises whatever a damaged table happens to cause
        return None


@cache
def _installed() -> list[Font]:
    """Plain ones first."""
    fonts = filter(None, (read_font(Path(each)) for each in sorted(findSystemFonts())))
    return sorted(fonts, key=lambda each: (not each.is_regular, "Serif" in each.family))


def font_named(name: str) -> Font:
    if Path(name).suffix.lower() in (".ttf", ".otf", ".ttc") or Path(name).is_file():
        if font := read_font(Path(name)):
            return font
        raise UsageError(f"{name} is missing, or is no TrueType or OpenType font.")
    if found := next((each for each in _installed() if each.family.lower() == name.lower()), None):
        return found
    hint = suggest(name, sorted({each.family for each in _installed()}))
    raise UsageError(f"No font named '{name}' is installed. Give a name or a file.{hint}")


def font_with(letters: set[int]) -> Font | None:
    """The installed one that has most of these."""
    best = max(_installed(), key=lambda each: len(letters & each.letters), default=None)
    return best if best and letters & best.letters else None


def is_invisible(letter: str) -> bool:
    return unicodedata.category(letter) == "Cf" or "VARIATION SELECTOR" in unicodedata.name(
        letter, ""
    )


def needs_shaping(text: str) -> bool:
    """Whether its letters join, stack or run from the right. That is slower to set."""
    return any(
        "\u0300" <= c <= "\u036f" or "\u0590" <= c <= "\u1cff" or "\ufb1d" <= c <= "\ufefc"
        for c in text
    )
