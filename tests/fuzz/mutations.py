"""Spoils a shipped game's files as a slip of the hand, or a wrong guess, would."""

import random
import re
from functools import cache

from helpers import ROOT

TOKEN = re.compile(r"\w+|[^\w\s]+")
SIGNS = ["+", "-", "*", "//", "%", "<", "<=", ">", ">=", "==", "!=", "+=", "-=", "="]
NUMBERS = ["0", "1", "2", "3", "-1", "13", "2147483647", "99999999999", "1.5", "1..0"]
ODDITIES = [
    *["null", "~", "none", "[]", "{}", "[[1]]", "''", "true", "me", "it", "players", "nobody"],
    *["Table", "Player", "Direction", "main", "龙", "²", "🂡", "\u2028"],
    *["*a", "&a", "<<", "!", "|", ":", ",", "(", ")", '"', "#", "\t", "---"],
]


@cache
def shipped_games():
    """Each shipped game's own files, by name."""
    games = []
    for folder in sorted(file.parent for file in (ROOT / "specs").glob("*/game.yaml")):
        patterns = "*.yaml", "*.csv", "tables/*", "mods/*"
        paths = sorted(path for each in patterns for path in folder.glob(each) if path.is_file())
        games.append({p.relative_to(folder).as_posix(): p.read_text("utf-8") for p in paths})
    return games


def write_mutant(seed, largest):
    """The files of one game of at most `largest` characters, with one or two changes."""
    dice = random.Random(seed)
    files = dict(dice.choice([f for f in shipped_games() if sum(map(len, f.values())) <= largest]))
    for _ in range(dice.choice([1, 1, 2])):
        name = dice.choice(list(files))
        files[name] = dice.choice([_change_token] * 3 + [_change_line])(files[name], dice)
    return files


def _change_token(text, dice):
    prose = [found.span() for found in re.finditer(r"(?<=text:).*|#.*", text)]
    tokens = [t for t in TOKEN.finditer(text) if not any(a <= t.start() < b for a, b in prose)]
    token = dice.choice(tokens)
    if dice.random() < 0.25:
        new = dice.choice(["", "", *ODDITIES])
    elif token[0].isdigit():
        new = dice.choice(NUMBERS)
    elif token[0] in SIGNS:
        new = dice.choice(SIGNS)
    else:
        new = dice.choice(tokens)[0]
    return text[: token.start()] + new + text[token.end() :]


def _change_line(text, dice):
    lines = text.split("\n")
    at = dice.randrange(len(lines))
    line, other = lines[at], dice.choice(lines)
    margin, key = line[: len(line) - len(line.lstrip())], line.partition(":")[0]
    lines[at : at + 1] = dice.choice(
        [
            [],
            [],
            [line, line],
            [line, margin + other.strip()],
            [f"  {line}"],
            [line[2:]],
            [line[: len(line) // 2]],
            [f"{key}: {dice.choice(ODDITIES)}"],
            [f"{key}:{other.partition(':')[2]}"],
        ]
    )
    return "\n".join(lines)
