"""What libraries cost in play, and installed packs at a command's start."""

import os
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from measuring import ratio
from playouts import games_of

import playspec
from playspec.packs.archive import Pack
from playspec.packs.label import Label

HEAD = "playspec: 1\nname: whist\nplayers: 4\nscoring: {lines: {won: me.tricks_won}}\n"
FROM_LIBRARIES = """
use: {standard-deck: {}, trick-taking: {trumps: H}}
phases: {main: {steps: [deal, tricks]}}
"""
WRITTEN_OUT = """
components:
  Suit: {items: [C, D, H, S]}
  Card:
    fields: {rank: int, suit: Suit}
    items: [{name: "{suit}{rank}", rank: 2..14, suit: Suit}]
  Player:
    fields:
      hand: {type: zone of Card, visible: owner}
      played: slot of Card
      taken: zone of Card
      tricks_won: int
  Table:
    fields:
      deck: {type: pile of Card, visible: nobody}
      leader: Player = p1
      led: {type: optional Suit, resets: trick}
phases:
  main: {steps: [deal, tricks]}
  deal: |
    move Card to deck
    shuffle deck
    for player in players: move 13 from deck to player.hand
  tricks: {steps: [trick, taking], until: not leader.hand}
  trick: {turns: clockwise(leader)}
  taking: |
    leader = max(players by strength(it.played))
    leader.tricks_won += 1
    for player in players: move player.played to leader.taken
actions:
  play:
    in: trick
    args: {card: (me.hand where it.suit == led) or me.hand}
    do: |
      move card to me.played
      led = led or card.suit
values:
  strength:
    args: {card: Card}
    is: 100 + card.rank if card.suit == H else card.rank if card.suit == led else 0
"""
PACKS, ROUNDS = 200, 15


def seconds(data, *arguments):
    started, env = time.perf_counter(), os.environ | {"PLAYSPEC_DATA": str(data)}
    command = [sys.executable, "-m", "playspec", *arguments]
    subprocess.run(command, env=env, check=True, capture_output=True)
    return time.perf_counter() - started


def fill(data):
    """Half are games, and half are mods for pig."""
    for number in range(PACKS):
        name = f"pack{number}"
        label = Label("mod", name, "pig") if number % 2 else Label("game", name)
        mod = f"playspec: 1\nmod: {name}\nextends: pig\nparameters: {{bonus: 1}}\n"
        text = mod if label.extends else HEAD.replace("whist", name) + WRITTEN_OUT
        folder = data / "packs" / (f"mods/pig/{name}" if label.extends else f"games/{name}")
        Pack(label, {label.main_file: text.encode()}).unpack(folder)


def rows():
    with tempfile.TemporaryDirectory() as folder:
        games = []
        for name, text in (("a", FROM_LIBRARIES), ("b", WRITTEN_OUT)):
            (path := Path(folder, f"{name}.yaml")).write_text(HEAD + text)
            games.append(playspec.load(path))
        speed, _ = ratio(*map(games_of, games), rounds=ROUNDS)
        what = "whist from two libraries, against the same written out"
        yield what, f"{speed:.2f}x the speed", "1x, within 0.05", speed > 0.95
        none, many = Path(folder, "none"), Path(folder, "many")
        fill(many)
        for command in (["run", "pig"], ["run", "pig", "--mod", "random-first"]):
            pairs = [
                [seconds(d, *command, "--seed", "1") for d in (many, none)] for _ in range(ROUNDS)
            ]
            added = statistics.median(a / b for a, b in pairs) - 1
            yield f"{' '.join(command)}, with {PACKS} packs", f"{added:+.1%}", "10%", added < 0.1
