"""What is said of results in sentences: the heading, warnings and findings."""

from __future__ import annotations

from collections.abc import Iterator

from playspec.engine.naming import counted
from playspec.lab.statistics import formatting
from playspec.lab.statistics.formatting import in_words
from playspec.lab.statistics.summary import Figures
from playspec.model.prose import sentences

_MOST_NAMED = 12


def summaries(results: Figures) -> list[Figures]:
    """One for each setup that was played."""
    if "base" in results:
        return [results["base"], results["changed"]]
    if "seatings" in results:
        return [results | each for each in results["seatings"]]
    return list(results.get("points", [results]))


def heading(results: Figures) -> tuple[str, str]:
    """What was played, and how."""
    first = summaries(results)[0]
    title, games = formatting.title(first), counted(results["games"], "game")
    players = counted(first["players"], "player")
    if "base" in results:
        title, games = f"{formatting.title(results['changed'])} against {title}", f"{games} a side"
    elif "points" in results:
        fixed = {k: v for k, v in first["parameters"].items() if k not in results["vary"]}
        title = (
            f"{formatting.title(first | {'parameters': fixed})} by {' and '.join(results['vary'])}"
        )
        games = f"{games} at each point"
    elif "seatings" in results:
        title, games = (
            f"{title}, {results['topic']} against {results['topic']}",
            f"{games} a seating",
        )
    elif "series" in results:
        games = f"{results['games']:,} series"
    elif "kind" in results:
        title, games = (
            f"{title}, the worth of each {results['kind']}",
            counted(results["games"], "deal"),
        )
    facts = [players] * ("players" not in results.get("vary", ()))
    bots = " and ".join(dict.fromkeys(bot for s in summaries(results) for bot in s["lineup"]))
    return title, ", ".join([*facts, games, f"seed {results['seed']}", f"played by {bots}"])


def warnings(results: Figures) -> Iterator[str]:
    if results["unplayed"]:
        yield f"Stopped early, with {counted(results['unplayed'], 'game')} not played."
    if results.get("unchanged") and results["games"]:
        yield "Nothing changed: every game went just as before. Is the change ever used in play?"
    if (
        failing := [each for each in results["items"] if each["failed"]]
        if "kind" in results
        else []
    ):
        games = counted(sum(each["failed"] for each in failing), "trial")
        first = failing[0]["failure"].partition("\n")[0]
        yield f"{games} faulted once an item was given or swapped, and are left out. One: {first}"
    if results["faulted"]:
        games = counted(results["faulted"], "game")
        yield f"{games} faulted. The figures leave them out."
    met = [each["imagined_faults"] for each in summaries(results)]
    if count := sum(each["count"] for each in met):
        first = next(each["first"] for each in met if each["count"]).partition("\n")[0]
        yield (
            f"Bots met {counted(count, 'fault')} while looking ahead, and played on. "
            f"A real game may or may not meet the same. The first: {first}"
        )
    if count := sum(each["guessed_decisions"] for each in summaries(results)):
        yield (
            f"At {counted(count, 'decision')} a bot found no game that fits all that it had "
            "seen, within its budget or with no machine code. It went by the table instead."
        )


def verdicts(results: Figures) -> tuple[list[str], str]:
    """The findings, and how to read them."""
    findings = results["findings"]
    lines = [each["text"] for each in findings]
    note = f"Corrected for {counted(results['tested'], 'test')}"
    if not results["games"]:
        return ["No game finished."], ""
    if not results["tested"]:
        lines, note = ["There was nothing to test: no rivals, or no win that was in doubt."], ""
    elif not findings:
        lines = ["Nothing stands out from chance."]
        note += ". More games can show smaller effects."
    else:
        note += ": luck alone would yield a finding in at most about one run in twenty."
    if any(each["correlation"] for each in findings):
        note += (
            " What winners have or do is a correlation: those who are ahead may simply get more."
            " To test a cause, use balance, or change the rule and compare."
        )
    return [*lines, *_plain_facts(results)], sentences(note, results["played_by"])


def _plain_facts(results: Figures) -> Iterator[str]:
    rules = results["actions"] + results["triggers"] if "seats" in results else []
    if unused := [in_words(each["name"]) for each in rules if not each["rate"]["count"]]:
        yield f"These rules never came up: {_listed(unused)}."


def _listed(names: list[str]) -> str:
    more = len(names) - _MOST_NAMED
    return ", ".join(names[:_MOST_NAMED]) + (f" and {more} more" if more > 0 else "")
