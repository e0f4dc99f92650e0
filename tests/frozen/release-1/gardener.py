"""A plugin with every hook."""

from pathlib import Path
from typing import Annotated

import playspec

__version__ = "1.0"


def total_worth(fruits: list[Annotated[playspec.Item, "Fruit"]]) -> int:
    return sum(fruit.worth for fruit in fruits)


@playspec.writes("Player.coins", "Player.hand", "cart")
def give_windfall(table: playspec.Table) -> None:
    for player in table.players:
        player.coins += table.roll(1) * len(table.neighbours(player.at))
    table.shuffle(table.cart)
    table.move(table.cart[0], table.me.hand)


def plums(most):
    for worth in range(1, most + 1):
        yield {"name": f"plum{worth}", "colour": "red", "worth": worth}


class FirstMove:
    def __init__(self, seed, skip=0):
        self.skip = skip

    def choose(self, seat: playspec.Seat) -> int:
        actions = seat.legal_actions()
        return actions[self.skip % len(actions)]


@playspec.hookimpl
def playspec_functions():
    return [total_worth]


@playspec.hookimpl
def playspec_effects():
    return [give_windfall]


@playspec.hookimpl
def playspec_generators():
    return [plums]


@playspec.hookimpl
def playspec_check(spec):
    return [] if "Fruit" in spec["components"] else [("components", "There is no fruit.")]


@playspec.hookimpl
def playspec_move(move: playspec.Move):
    print("heard", move.game, move.seed, move.number, move.seat, move.text, move.time)


@playspec.hookimpl
def playspec_result(result: playspec.Result):
    print("ended", result.game, result.seed, result.scores, result.winners)


@playspec.hookimpl
def playspec_bots():
    return {"first": FirstMove}


@playspec.hookimpl
def playspec_games():
    return [Path(__file__).parent / "orchard"]


@playspec.hookimpl
def playspec_mods():
    return [Path(__file__).parent / "windfall.yaml"]
