"""Bots. Each sees only its `Seat`."""

from playspec.bots.registry import Bot, bot

__all__ = ["Bot", "bot"]
