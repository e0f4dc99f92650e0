"""Writes each game's playthrough, so that any change of behaviour shows as a readable diff."""

from pathlib import Path

import playspec

FOLDER = Path(__file__).parent / "playthroughs"
SPECS = Path(__file__).parents[2] / "specs"
GAMES = sorted(path.parent.name for path in SPECS.glob("*/game.yaml"))


def playthrough(name):
    state, bot = playspec.load(name).start(seed=1), playspec.bot("random", seed=1)
    lines = []
    while not state.is_over:
        seat = state.seat(state.player)
        action = bot.choose(seat)
        options = len(seat.legal_actions())
        lines.append(f"p{seat.index + 1} {state.describe(action)}  (of {options})")
        state.apply(action)
    return "\n".join([*lines, f"scores {state.scores}, winners {state.winners}", ""])


if __name__ == "__main__":
    FOLDER.mkdir(exist_ok=True)
    for game in GAMES:
        (FOLDER / f"{game}.txt").write_text(playthrough(game), encoding="utf-8")
