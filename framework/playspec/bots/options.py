"""Checks the values of the built-in bots' options."""

from __future__ import annotations

from collections.abc import Collection

from playspec.errors import UsageError
from playspec.model.prose import listed

LARGEST = 10**9


def whole_number(bot: str, option: str, value: object, least: int, most: int = LARGEST) -> int:
    if type(value) is not int or not least <= value <= most:
        raise _refusal(bot, option, value, f"a whole number from {least} to {most:,}")
    return value


def one_of(bot: str, option: str, value: object, choices: Collection[str]) -> str:
    if not isinstance(value, str) or value not in choices:
        raise _refusal(bot, option, value, listed([*choices], "or"))
    return value


def duration(bot: str, option: str, value: object) -> float:
    if not isinstance(value, int | float) or not 0 < value <= LARGEST:
        raise _refusal(bot, option, value, "a number above 0, such as 0.5")
    return value


def _refusal(bot: str, option: str, value: object, wanted: str) -> UsageError:
    return UsageError(f"The option '{option}' of the bot {bot} must be {wanted}, not {value!r}.")
