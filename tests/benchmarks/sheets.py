"""The first `simulate` of a large sheet of effects, beside the first release's with triggers."""

import csv
import io
import os
import random
import subprocess
import tarfile
import tempfile
from pathlib import Path

from editing import process_cost

ROOT = Path(__file__).parent.parent.parent
FIRST_RELEASE = "66cb8d3"
PACKAGES = {
    "playspec": "framework/playspec",
    "playspec_plugins": "plugins",
    "playspec_schemas": "schemas",
    "playspec_specs": "specs",
}

GAME = """\
playspec: 1
name: large
players: 2
phases:
  main: {steps: [deal, turn]}
  deal: |
    move Card to deck
    shuffle deck
    for player in players: move 3 from deck to player.hand
  turn: {turns: players, repeat: 20}
actions:
  play:
    in: turn
    args: {card: me.hand}
    do: |
      move card to discards
      move 1 from deck to me.hand
      CALL
effects:
  damage: {args: {who: Player, amount: int}, do: who.life -= amount}
  draw: {args: {cards: int}, do: move cards from deck to me.hand}
scoring: {lines: {points: me.life + me.coins}}
components:
  Player: {fields: {life: int, coins: int, hand: {type: zone of Card, visible: owner}}}
  Table: {fields: {discards: zone of Card, deck: {type: pile of Card, visible: nobody}}}
  Card:
"""
ABILITIES = [
    "damage(me + 1, {})",
    "me.life += {}",
    "me.coins += {}",
    "draw({} % 3)",
    "if me.coins > {}: damage(me + 1, {})",
    "for p in players: p.coins += {}",
    "me.life += min({}, count(me.hand))",
    "damage(me + 1, roll({}))",
]


def effects(cards, most_abilities):
    luck = random.Random(1)
    for _ in range(cards):
        chosen = luck.choices(ABILITIES, k=luck.randint(1, most_abilities))
        yield "\n".join(each.format(luck.randint(1, 20), luck.randint(1, 9)) for each in chosen)


def write_sheet(folder, cards, most_abilities):
    with (folder / "cards.csv").open("w", newline="", encoding="utf-8") as file:
        csv.writer(file).writerow(["Name", "On play"])
        csv.writer(file).writerows(
            (f"Card No {n}", code) for n, code in enumerate(effects(cards, most_abilities))
        )
    text = GAME.replace("CALL", "card.on_play()")
    (folder / "game.yaml").write_text(text + "    table: cards.csv\n    effects: {on_play: {}}\n")


def write_triggers(folder, cards):
    text = GAME.replace("CALL", "") + "    items:\n"
    for n, code in enumerate(effects(cards, 1)):
        trigger = f'{{after: play, if: card == this, do: "{code}"}}'
        text += f"      card{n}: {{triggers: {{on_play: {trigger}}}}}\n"
    (folder / "game.yaml").write_text(text)


def first_release(folder):
    """The environment in which Python imports that release, out of the history."""
    for package, path in PACKAGES.items():
        command = ["git", "-C", ROOT, "archive", f"{FIRST_RELEASE}:{path}"]
        archive = subprocess.run(command, capture_output=True, check=True).stdout
        with tarfile.open(fileobj=io.BytesIO(archive)) as files:
            files.extractall(folder / package, filter="data")
    return os.environ | {"PYTHONPATH": str(folder)}


def rows():
    with tempfile.TemporaryDirectory() as name, tempfile.TemporaryDirectory() as old:
        folder = Path(name)
        command = ["-m", "playspec", "simulate", folder, "--seed", 1]
        write_triggers(folder, 2000)
        before, _ = process_cost(command, first_release(Path(old)), runs=1)
        for most_abilities, what in (1, "one ability each"), (3, "one to three abilities each"):
            costs = []
            for cards in 200, 2000:
                write_sheet(folder, cards, most_abilities)
                costs.append(process_cost(command))
            (small, least), (large, most) = costs
            measured = f"{large / before:.2f}x ({large:.1f} s against {before:.1f} s)"
            peer = "the first release's 2,000 with triggers"
            yield f"2,000 cards, {what}, against {peer}", measured, "0.33x", 3 * large <= before
            measured = f"{large / small:.1f}x the time, {most / least:.1f}x the memory"
            is_met = large <= 12 * small and most <= 12 * least
            yield f"2,000 cards against 200, {what}", measured, "12x", is_met
