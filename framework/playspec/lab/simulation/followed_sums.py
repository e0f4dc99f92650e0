"""Follows some of a batch's games again, and adds up what seats had, did and led by."""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Callable, Iterator
from itertools import permutations
from threading import Event

import numpy as np

from playspec.engine.dice import Dice
from playspec.engine.following import SETUP, Trail
from playspec.engine.playouts import game_seed
from playspec.engine.whereabouts import Whereabouts
from playspec.lab.simulation.batches import Abandoned, Batch
from playspec.lab.simulation.detailed_sums import Measured, Numbers, holder_sums
from playspec.lab.simulation.lead_sums import lead_sums
from playspec.lab.simulation.sums import Followed, Key

WHOLE = 1000  # a game's length, in the unit of `when`
_CHUNK = 100  # games, which bounds the memory
_LARGEST_TRAIT = 1000


def follow(batch: Batch, measured: Measured, most: int | None, stop: Event) -> Followed:
    """Those whose numbers are below `most`."""
    total, follower = Followed(), batch.setup.follower
    count = len(measured.numbers) if most is None else int(measured.numbers.searchsorted(most))
    for first in range(0, count if follower.has_anything_to_follow else 0, _CHUNK):
        trails = {}
        for index in range(first, min(first + _CHUNK, count)):
            if stop.is_set():
                raise Abandoned
            seed = game_seed(batch.seed, number := int(measured.numbers[index]))
            choose = _chooser(seed, batch.actions.get(number), batch.setup.players)
            if trail := follower.follow(seed, int(measured.moves[index]), choose):
                trails[index] = trail
        if trails:
            rows = (each[:, [*trails]] for each in (measured.won, measured.scores, measured.sides))
            total.add(_sums([*trails.values()], follower.whereabouts, *rows))
    return total


def _chooser(seed: int, actions: list[int] | None, seats: int) -> Callable[[int, list[int]], int]:
    if actions is not None:
        left = iter(actions)
        return lambda *_: next(left)
    dice = [Dice.of_bot(seed, seat) for seat in range(seats)]
    return lambda seat, options: options[dice[seat].below(len(options))]


def _sums(
    trails: list[Trail], whereabouts: Whereabouts, won: Numbers, scores: Numbers, sides: Numbers
) -> Followed:
    sums, (seats, games) = Followed(len(trails)), won.shape
    cells: dict[Key, list[int]] = defaultdict(list)  # where each thing is held, by seat and game
    for game, trail in enumerate(trails):
        firsts: dict[tuple[Key, int], int] = {}
        for key, seat, step in _uses(trail, whereabouts, sums.counts):
            firsts.setdefault((key, seat), step)
        for (key, seat), step in firsts.items():
            cells[key].append(seat * games + game)
            sums.counts["when", *key] += WHOLE * max(step, 0) // max(len(trail.actions), 1)
        for key, seat in _offers(trail, whereabouts) | _traits(trail, won[:, game], sums.counts):
            cells[key].append(seat * games + game)
    holds = np.zeros((len(cells), seats * games), np.bool_)
    for row, each in zip(holds, cells.values(), strict=True):
        row[each] = True
    holds = holds.reshape(len(cells), seats, games)
    sums.holders = dict(zip(cells, holder_sums(holds, won, scores), strict=True))
    counts = dict(zip(cells, holds.sum(1), strict=True))
    for about, *which in cells:
        if about == "chosen":
            sums.counts["both", *which] = int(counts[about, *which] @ counts["offered", *which])
    sums.winners.update((won.T @ (1 << np.arange(seats))).tolist())
    sums.counts.update(lead_sums(np.stack([each.standings for each in trails], -1), won, sides))
    return sums


def _uses(
    trail: Trail, whereabouts: Whereabouts, counts: Counter[Key]
) -> Iterator[tuple[Key, int, int]]:
    """What a seat chose, drew, took or played, each with the seat and the step, in order.

    A secret pick takes effect later, so what moves is matched with each seat's latest move. What
    comes to a seat otherwise, and not by luck, may have been claimed by an earlier one.
    """
    places, transfers = whereabouts.places, trail.transfers[::-1]
    holders = [each.holder for each in places]
    latest: dict[int | None, dict[int, Key]] = defaultdict(dict)  # by seat and item
    earlier: dict[int | None, dict[int, Key]] = defaultdict(dict)
    for step in range(SETUP, len(trail.actions)):
        if step != SETUP:
            seat = trail.movers[step]
            earlier[seat] |= latest[seat]
            latest[seat] = named = {}
            for move, argument, item, is_carrier in whereabouts.named_by(trail.actions[step]):
                named[item] = move, argument
                counts["times", move, argument, item] += 1
                yield ("chosen", move, argument, item), seat, step
                if is_carrier:
                    counts["plays", move, argument, item] += 1
                    yield ("played", item), seat, step
        while transfers and transfers[-1].step == step:
            _, item, source, target, had_chance = transfers.pop()
            giver, taker = holders[source], holders[target]
            if giver is not None and item in latest[giver]:
                counts["plays", *latest[giver].pop(item), item] += 1
                yield ("played", item), giver, step
            elif taker not in (None, places[source].owner) and item in latest[taker]:
                counts["takes", *latest[taker].pop(item), item] += 1
                yield ("taken", item), taker or 0, step
            elif taker is not None and giver is None and (had_chance or places[source].is_blind):
                yield ("drawn", item), taker, step
            elif taker not in (None, places[source].owner) and item in earlier[taker]:
                counts["takes", *earlier[taker].pop(item), item] += 1
                yield ("taken", item), taker or 0, step


def _offers(trail: Trail, whereabouts: Whereabouts) -> set[tuple[Key, int]]:
    """A move that was made counts as offered, though it was a mistake."""
    for seat, action in zip(trail.movers, trail.actions, strict=True):
        trail.offered[seat].add(action)
    return {
        (("offered", *naming[:3]), seat)
        for seat, actions in enumerate(trail.offered)
        for naming in set().union(*map(whereabouts.named_by, actions))
    }


def _traits(trail: Trail, won: Numbers, counts: Counter[Key]) -> set[tuple[Key, int]]:
    found = set[tuple[Key, int]]()
    for trait, values in enumerate(trail.traits):
        held = [(s, v) for s, v in enumerate(values) if v is not None and abs(v) < _LARGEST_TRAIT]
        for seat, value in held:
            counts["seated", trait, value, seat] += 1
            found.add((("trait", trait, value), seat))
        for (seat, own), (rival, other) in permutations(held) if len(held) == len(won) == 2 else ():
            counts["met", trait, own, other, int(won[seat] - won[rival])] += 1
    return found
