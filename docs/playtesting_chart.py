"""Draws playtesting.png from `simulate --json`: a run of Five Tribes, then some of its solo."""

import json
import sys
from pathlib import Path

from matplotlib.figure import Figure
from matplotlib.ticker import PercentFormatter


def draw_rates(axes, rates):
    for row, rate in enumerate(rates.values()):
        axes.plot(rate["interval"], [row, row], color="#7fb0d8", linewidth=3, solid_capstyle="butt")
        axes.plot(rate["share"], row, "o", color="#1d4f7c")
    axes.set_yticks(range(len(rates)), rates)
    axes.set_ylim(-0.6, len(rates) - 0.4)
    axes.xaxis.set_major_formatter(PercentFormatter(1, decimals=0))
    axes.spines[["top", "right"]].set_visible(False)
    axes.grid(axis="x", color="#e6eaee")


duel, *solos = (json.loads(Path(name).read_text()) for name in sys.argv[1:])
djinns = {
    item["name"].removeprefix("Djinn."): item["holders"]["win_rate"]
    for item in duel["items"]
    if item["name"].startswith("Djinn.") and item["holders"]
}
figure = Figure(figsize=(10, 5.4), layout="constrained")
left, right = figure.subplots(1, 2, width_ratios=[3, 2])
draw_rates(left, dict(sorted(djinns.items(), key=lambda each: each[1]["share"])))
left.axvline(duel["seats"][0]["fair_share"], color="#c8551b", linestyle="dashed")
left.set_title("Which djinns win games?")
left.set_xlabel(f"Wins by its holder, in {duel['games']:,} games. Dashes mark a fair share.")
draw_rates(right, {solo["lineup"][0]: solo["seats"][0]["win_rate"] for solo in solos})
right.set_title("How often can Yazid be beaten?")
right.set_xlabel(f"Wins in {solos[0]['games']:,} solo games")
figure.savefig(Path(__file__).with_name("playtesting.png"), dpi=110)
