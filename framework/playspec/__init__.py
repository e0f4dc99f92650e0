"""Tabletop games as data, compiled to native code. Only the names here are public."""

from playspec.bots import Bot, bot
from playspec.engine.game import Game, load
from playspec.engine.playouts import Playouts
from playspec.engine.plugins.proxy import Item, Table
from playspec.engine.state import Seat, State
from playspec.errors import (
    Fault,
    IllegalMove,
    PlayspecError,
    PluginError,
    SpecError,
    UsageError,
)
from playspec.hooks.specifications import Move, Result, hookimpl, writes

__all__ = [
    "Bot",
    "Fault",
    "Game",
    "IllegalMove",
    "Item",
    "Move",
    "Playouts",
    "PlayspecError",
    "PluginError",
    "Result",
    "Seat",
    "SpecError",
    "State",
    "Table",
    "UsageError",
    "bot",
    "hookimpl",
    "load",
    "writes",
]
