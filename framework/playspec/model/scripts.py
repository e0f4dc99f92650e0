"""A script on one line, for a card or a table's cell."""

from __future__ import annotations

import re

_TOKEN = re.compile(r'"[^"\n]*"|#.*|\s+|.')
_DEPTHS = {"(": 1, "[": 1, ")": -1, "]": -1}
_COLON = "\0"  # stands for one that is outside all quotes and brackets
_HEAD = re.compile(rf"((?:if|elif|else|for|while|repeat|as)\b.*?){_COLON} *")


def _lines(code: str) -> list[str]:
    """Without comments, and unbroken within brackets."""
    depth, kept = 0, []
    for token in (each for each in _TOKEN.findall(code) if each[0] != "#"):
        depth += _DEPTHS.get(token, 0)
        if depth:
            kept.append(" " if token.isspace() else token)
        else:
            kept.append(_COLON if token == ":" else token)
    return [line for line in "".join(kept).splitlines() if line.strip()]


def script_line(code: str) -> str:
    """Braces keep the nesting, as in `if lucky: { draw(); draw() }; discard()`."""
    text, margins = "", list[int]()  # of the heads of the open blocks
    for line in _lines(code):
        margin, rest = len(line) - len(line.lstrip()), line.strip()
        while margins and margin <= margins[-1]:
            text, margins = text + " }", margins[:-1]
        goes_on = not text or text.endswith("{") or re.match(r"(elif|else)\b", rest)
        text += "" if goes_on else ";"
        while head := _HEAD.match(rest):
            text, rest = f"{text} {head[1]}: {{", rest[head.end() :]
            margins.append(margin)
        text += f" {rest}".rstrip()
    return (text + " }" * len(margins)).replace(_COLON, ":").strip()
