"""A rule-of-thumb player for Five Tribes: bid little, and sow towards the richest last tile."""

import random
from collections.abc import Callable, Iterator
from functools import cache
from typing import Any

import playspec
from playspec import Seat

# Rough points for each meeple that is gathered. A Builder's depend on the tiles around.
_MEEPLE_POINTS = {"vizier": 2.5, "elder": 3.0, "merchant": 3.5, "assassin": 1.0}
_TILE_POINTS = {"village": 5, "oasis": 8, "small_market": 6, "large_market": 4}
_WHAT_IT_ADDS = {"village": 5, "oasis": 3}  # a palace and a palm, for whoever owns the tile
_MOST_TRIED = 200  # of the moves that are not sowing


def _within_one(tile: str, tiles: frozenset[str]) -> Iterator[tuple[str, int]]:
    """The tiles of its block, each with the steps to it."""
    for across in (-1, 0, 1):
        for up in (-1, 0, 1):
            if (other := f"{chr(ord(tile[0]) + across)}{int(tile[1:]) + up}") in tiles:
                yield other, abs(across) + abs(up)


@cache
def _ends(tile: str, came_from: str | None, steps: int, tiles: frozenset[str]) -> frozenset[str]:
    if not steps:
        return frozenset([tile])
    onward = (each for each, far in _within_one(tile, tiles) if far == 1 and each != came_from)
    return frozenset(end for each in onward for end in _ends(each, tile, steps - 1, tiles))


class _Board:
    def __init__(self, view: dict[str, Any]) -> None:
        self._fields, self._me = view["fields"], f"p{view['seat'] + 1}"
        self._tiles = frozenset(name[:-5] for name in self._fields if name.endswith(".face"))

    def after_lifting(self, tile: str) -> float:
        return self._best_end(tile, None, self._fields[f"{tile}.meeples"], emptied=tile)

    def after_dropping(self, meeple: str, tile: str) -> float:
        carried = list(self._fields["hand"])
        carried.remove(meeple)
        if not carried:
            return self._worth(tile, meeple)
        return self._best_end(tile, self._fields["here"], carried)

    def _best_end(
        self, tile: str, came_from: str | None, carried: list[str], emptied: str = ""
    ) -> float:
        ends = _ends(tile, came_from, len(carried), self._tiles) - {emptied}
        return max((self._worth(end, tribe) for end in ends for tribe in set(carried)), default=0)

    def _worth(self, tile: str, tribe: str) -> float:
        meeples, face, owner = (self._fields[f"{tile}.{x}"] for x in ("meeples", "face", "camel"))
        if not (alike := meeples.count(tribe)):
            return 0
        each = self._blue_around(tile) if tribe == "builder" else _MEEPLE_POINTS.get(tribe, 2)
        points: float = (alike + 1) * each
        if not owner and alike == len(meeples) and self._fields[f"{self._me}.camels"]:
            owner = self._me
            points += int(face[7:]) if face.startswith("sacred_") else _TILE_POINTS.get(face, 5)
            points += 3 * self._fields[f"{tile}.palms"] + 5 * self._fields[f"{tile}.palaces"]
        if owner:
            points += _WHAT_IT_ADDS.get(face, 0) * (1 if owner == self._me else -1)
        return points

    def _blue_around(self, tile: str) -> int:
        faces = (self._fields[f"{each}.face"] for each, _ in _within_one(tile, self._tiles))
        return sum(face.startswith(("village", "sacred")) for face in faces)


class TribesBot:
    def __init__(self, seed: int) -> None:
        self._random = random.Random(seed)

    def choose(self, seat: Seat) -> int:
        view, actions = seat.view(), seat.legal_actions()
        if not {"djinn_row", "came_from", "hand"} <= view["fields"].keys():
            raise ValueError(f"it plays Five Tribes, and not {view['game']}")
        self._random.shuffle(actions)
        words = {action: seat.describe(action).split() for action in actions}
        names, board = {each[0] for each in words.values()}, _Board(view)
        if names == {"lift"}:
            return max(actions, key=lambda action: board.after_lifting(*words[action][1:]))
        if names == {"drop"}:
            return max(actions, key=lambda action: board.after_dropping(*words[action][1:]))
        return self._most_points(seat, sorted(actions, key=lambda each: words[each] != ["pass"]))

    def _most_points(self, seat: Seat, actions: list[int]) -> int:
        """Whatever gains most at once, and of equals the first: so it keeps its goods and coins."""
        sample = seat.sample(self._random.getrandbits(63))

        def lead_after(action: int) -> int:
            (tried := sample.clone()).apply(action)
            scores = tried.scores
            return scores.pop(seat.index) - max(scores, default=0)

        return max(actions[:_MOST_TRIED], key=lead_after)


@playspec.hookimpl
def playspec_bots() -> dict[str, Callable[..., Any]]:
    return {"tribes_bot": TribesBot}
