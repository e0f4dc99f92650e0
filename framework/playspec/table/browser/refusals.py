"""How the server says no, and what it refuses at a glance: floods and malformed messages."""

from __future__ import annotations

import json
import time
from collections.abc import Mapping
from typing import Any

from playspec.errors import PlayspecError

LARGEST_MESSAGE = 4096  # bytes
LARGEST_ORDER = 32 * LARGEST_MESSAGE  # for a new table, which may have a deck list for each seat

_LONGEST_NAME = 24
_TYPE_NAMES = {str: "text", int: "a whole number", bool: "true or false", list: "a list"}


class Refusal(PlayspecError):
    """Something that a visitor asked for and does not get. Nothing has changed."""

    def __init__(self, code: str, message: str, status: int = 400) -> None:
        super().__init__(message)
        self.code, self.status = code, status

    @property
    def may_pass(self) -> bool:
        """Whether asking again later is worth it."""
        return self.status in (429, 503)

    def as_data(self) -> dict[str, Any]:
        return {"type": "refused", "code": self.code, "message": str(self)}


def read_message(data: bytes, largest: int = LARGEST_MESSAGE) -> dict[str, Any]:
    if len(data) > largest:
        raise Refusal("too-large", f"A message holds at most {largest} bytes.", 413)
    try:
        message = json.loads(data)
        json.dumps(message, ensure_ascii=False).encode()  # half of a surrogate pair is not text
    except (ValueError, RecursionError):
        message = None
    if not isinstance(message, dict):
        raise Refusal("malformed", "A message must be a JSON object.")
    return message


def check_keys(
    message: object, needed: Mapping[str, type], optional: Mapping[str, type] | None = None
) -> None:
    """The message must have just these keys, with values of these types."""
    types = {**needed, **(optional or {})}
    if not isinstance(message, dict) or not needed.keys() <= message.keys() <= types.keys():
        raise Refusal("malformed", f"Expected exactly these keys: {', '.join(needed) or 'none'}.")
    for key, value in message.items():
        if type(value) is not types[key]:
            wanted = _TYPE_NAMES.get(types[key], "an object")
            raise Refusal("malformed", f"'{key}' must be {wanted}.")


def check_name(name: str) -> str:
    """A person's."""
    if len(name) > _LONGEST_NAME or not name.isprintable():
        raise Refusal("malformed", f"A name is at most {_LONGEST_NAME} printable characters.")
    return name.strip()


class Allowance:
    """Lets a burst through, and after that so many a second."""

    def __init__(self, burst: int, per_second: float) -> None:
        self._burst, self._per_second = burst, per_second
        self._left, self._when = float(burst), time.monotonic()

    def spend(self, cost: int = 1) -> None:
        now = time.monotonic()
        self._left = min(self._burst, self._left + (now - self._when) * self._per_second)
        self._when = now
        if self._left < cost:
            raise Refusal("too-frequent", "That is too many requests. Wait a moment.", 429)
        self._left -= cost
