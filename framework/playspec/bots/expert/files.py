"""What the expert knows, as a file: JSON, with a format version and a checksum."""

from __future__ import annotations

import hashlib
from typing import Annotated

import msgspec
import numpy as np
from msgspec import Meta, Struct
from msgspec.structs import replace

from playspec.bots.expert.knowledge import Knowledge, Style
from playspec.bots.expert.value import OUTPUTS, UNITS, WIDTH, Value
from playspec.engine.features.enriching import RuleFeature
from playspec.engine.features.survey import Survey
from playspec.engine.game import Game, model_of
from playspec.errors import PlayspecError
from playspec.model.fingerprint import fingerprint

FORMAT = 1
_FLOAT = "<f4"
_Count = Annotated[int, Meta(ge=1, le=2**50)]


class _Version(Struct):
    playspec_bot: int


class _Stored(_Version):
    game: str
    players: int
    rules: str  # a fingerprint
    strength: str
    style: Style
    games: Annotated[int, Meta(ge=0, le=2**50)]
    work: Annotated[int, Meta(ge=0, le=2**60)]
    moves: _Count
    move_work: _Count
    turn_effort: _Count
    turn_work: _Count
    spread: Annotated[float, Meta(ge=1, le=2**32)]
    stake: Annotated[float, Meta(ge=0, le=2**32)]
    is_cooperative: bool
    features: list[RuleFeature]
    terms: list[str]
    weights: bytes  # a row for each of those
    heads: bytes
    checksum: str = ""


def _checksum(stored: _Stored) -> str:
    return hashlib.sha256(msgspec.json.encode(replace(stored, checksum=""))).hexdigest()


def title_of(game: Game) -> str:
    return " + ".join([game.name, *game.mods])


def as_bytes(known: Knowledge) -> bytes:
    game, survey, value = known.game, known.survey, known.value
    used = np.flatnonzero(value.weights.any(axis=1))
    stored = _Stored(
        FORMAT,
        title_of(game),
        game.players,
        fingerprint(model_of(game)),
        known.strength,
        known.style,
        known.games,
        known.work,
        survey.moves,
        survey.move_work,
        known.turn_effort,
        known.turn_work,
        known.spread,
        known.stake,
        survey.is_cooperative,
        survey.rules,
        [known.terms.names[each] for each in used],
        value.weights[used].astype(_FLOAT).tobytes(),
        value.heads.astype(_FLOAT).tobytes(),
    )
    return msgspec.json.encode(replace(stored, checksum=_checksum(stored))) + b"\n"


def from_bytes(data: bytes, game: Game, name: str) -> Knowledge:
    """`name` is what errors call the file."""
    stored, value = _checked(data.removeprefix(b"\xef\xbb\xbf"), name)
    if stored.rules != fingerprint(model_of(game)):
        theirs, ours = (stored.game, stored.players), (title_of(game), game.players)
        rules = "other rules or parameters of " * (theirs == ours)
        raise PlayspecError(
            f"{name}: this bot was trained for {rules}{stored.game!r} with {stored.players} "
            f"playing, and not for this {ours[0]!r} with {ours[1]}. Make one with: playspec train"
        )
    found = stored.moves, stored.move_work, stored.spread, stored.is_cooperative, stored.features
    known = Knowledge(game, Survey(*found))
    known.strength, known.style, known.stake = stored.strength, stored.style, stored.stake
    known.games, known.work = stored.games, stored.work
    known.turn_effort, known.turn_work = stored.turn_effort, stored.turn_work
    known.adopt_by_name(stored.terms, value)
    return known


def _checked(data: bytes, name: str) -> tuple[_Stored, Value]:
    try:
        if (version := msgspec.json.decode(data, type=_Version).playspec_bot) > FORMAT:
            message = f"this bot's file has format {version}. Upgrade Playspec to read it."
            raise PlayspecError(f"{name}: {message}")
        stored = msgspec.json.decode(data, type=_Stored)
        if stored.checksum != _checksum(stored):
            raise ValueError("its checksum does not match")
        shapes = (len(stored.terms), WIDTH), (UNITS, OUTPUTS)
        parts = [
            np.frombuffer(each, _FLOAT).reshape(shape).astype(np.float32)
            for each, shape in zip((stored.weights, stored.heads), shapes, strict=True)
        ]
        if not all((abs(each) < 1e6).all() for each in parts):
            raise ValueError("a weight is out of range")
    except (ValueError, RecursionError, msgspec.MsgspecError) as error:
        raise PlayspecError(f"{name}: this is no bot's file, or it is damaged: {error}.") from None
    return stored, Value(*parts)
