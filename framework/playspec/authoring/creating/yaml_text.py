"""Writes values as YAML that reads back as they were."""

from __future__ import annotations

import json
import re

_PLAIN = re.compile(r"(?:-(?=\w))?\w(?:[\w .@+'/()-]*[\w)+])?")
_PLAIN_IN_BLOCK = re.compile(r"(?:-(?=\S))?[\w(](?:(?!: | #)[^\t\n])*(?<![: ])")


def quoted(text: str) -> str:
    if '"' in text and "'" not in text and text.isprintable():
        return f"'{text}'"
    written = json.dumps(text, ensure_ascii=False)
    return "".join(c if c.isprintable() else f"\\U{ord(c):08x}" for c in written)


def scalar(text: str, *, in_block: bool = False) -> str:
    """In quotes only if it needs them. Inside brackets, more does."""
    is_plain = (_PLAIN_IN_BLOCK if in_block else _PLAIN).fullmatch(text) and text.isprintable()
    return text if is_plain and text.lower() != "null" else quoted(text)


def inline(value: object) -> str:
    if isinstance(value, dict):
        return "{" + ", ".join(f"{inline(k)}: {inline(v)}" for k, v in value.items()) + "}"
    if isinstance(value, list):
        return f"[{', '.join(map(inline, value))}]"
    return str(value).lower() if value is None or isinstance(value, bool) else scalar(str(value))
