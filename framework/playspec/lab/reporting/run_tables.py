"""The tables of one set of rules."""

from __future__ import annotations

from collections.abc import Iterator
from itertools import groupby

from playspec.lab.reporting.sections import Section, cross_table
from playspec.lab.statistics import formatting
from playspec.lab.statistics.formatting import in_words
from playspec.lab.statistics.summary import Figures

_USES = "taken", "drawn", "played"  # the first that most items have says how their players fare


def _spread(figures: Figures, unit: int = 1) -> list[str]:
    low, high = (f"{figures[end] / unit:,.0f}" for end in ("min", "max"))
    return [formatting.mean(figures, unit), f"{figures['sd'] / unit:,.2f}", f"{low} to {high}"]


def of_run(results: Figures) -> Iterator[Section]:
    seats, bots, rate = results["seats"], results["bots"], formatting.rate
    rows = [
        [
            each["name"],
            f"{each['win_rate']['count']:,}",
            rate(each["win_rate"]),
            *_spread(each["score"]),
            f"{each['moves']['mean']:,.1f}",
        ]
        for each in seats
    ]
    note = f"Games with no winner: {rate(results['no_winner_rate'])}."
    if len(seats) > 1:
        note += f" Shared wins: {rate(results['shared_win_rate'])}."
    header = ["Seat", "Wins", "Share", "Mean score", "SD", "Range", "Moves"]
    teams = results["teams"]
    by_team = [
        [t["name"], f"{t['games']:,}", f"{t['win_rate']['count']:,}", rate(t["win_rate"])]
        for t in teams
    ]
    yield Section("Wins by team", ["Team", "Games", "Wins", "Share"], by_team, "", "wins", teams)
    if results["cooperative"]:
        rows = [["all" if rows[1:] else "p1", *rows[0][1:]]]
        yield Section("Scores and wins", header, rows)
    else:
        yield Section("Wins by seat", header, rows, note, "wins", seats)
        yield from _of_places(results)
    for opening in results["openings"] or ():
        yield from _of_opening(opening)
    rows = [
        [
            each["name"],
            f"{each['win_rate']['count']:,}",
            rate(each["win_rate"]),
            f"{each['fair_share']:.1%}",
            formatting.mean(each["score"]) if each["score"] else "",
        ]
        for each in bots
    ]
    header = ["Bot", "Wins", "Share", "Fair share", "Mean score"]
    note = "The bots move one seat on with each game."
    yield Section("Wins by bot", header, rows, note, "wins", bots)
    if results["lead"]:
        yield _of_lead(results["lead"])
    ranked = sorted((results["lines"] or {}).items(), key=lambda each: -each[1]["mean"])
    lines = {in_words(name): each for name, each in ranked}
    rows = [[name, formatting.mean(each)] for name, each in lines.items()]
    yield Section("Scores by line", ["Score line", "Mean for a seat"], rows, "", "lines", lines)
    rows = [["Moves", *_spread(results["moves"])]]
    rows += [["Seconds", *_spread(results["time"], 1000)]] if results["time"] else []
    rows += [[in_words(name), *_spread(each)] for name, each in results["metrics"].items()]
    header = ["Each game", "Mean", "SD", "Range"]
    yield Section("Length and metrics", header, rows, "", "lengths", results["moves_histogram"])
    endings = results["endings"]
    rows = [[each["text"], f"{each['rate']['count']:,}", rate(each["rate"])] for each in endings]
    chart = "endings" * (len(endings) > 1)
    yield Section("How games end", ["Ending", "Games", "Share"], rows, "", chart, endings)
    if results["items"] is not None:
        yield from _of_uses(results)
        yield from _of_choices(results)
        yield from _of_holders(results)


def _of_places(results: Figures) -> Iterator[Section]:
    """Unless they are the seats over again."""
    places = [each | {"name": formatting.ordinal(each["name"])} for each in results["places"] or ()]
    rows = [
        [e["name"], f"{e['win_rate']['count']:,}", formatting.rate(e["win_rate"])] for e in places
    ]
    if [each["win_rate"] for each in places] != [each["win_rate"] for each in results["seats"]]:
        note = "In the order in which the players make their first moves."
        yield Section(
            "Wins by opening order", ["To start", "Wins", "Share"], rows, note, "wins", places
        )


def _of_opening(opening: Figures) -> Iterator[Section]:
    name = in_words(opening["name"])
    values = [each | {"name": in_words(each["name"])} for each in opening["values"]]
    rows = [
        [e["name"], f"{e['count']:,}", formatting.rate(e["win_rate"]), formatting.mean(e["score"])]
        for e in values
    ]
    header = [f"{name} at the start", "Players", "Wins", "Mean score"]
    yield Section(f"Wins by {name.lower()} at the start", header, rows, "", "wins", values)
    names = [each["name"] for each in opening["values"]]
    yield cross_table(f"{name} against {name.lower()}", names, opening["matchups"])


def _of_lead(lead: Figures) -> Section:
    rows = [
        [
            f"{each['stage']:.0%}",
            f"{each['has_leader']['share']:.0%}",
            formatting.mean(each["margin"]),
            formatting.rate(each["leader_wins"]) if each["leader_wins"] else "",
        ]
        for each in lead["stages"]
    ]
    note = (
        f"The leader has {lead['text']}. From one of these stages to the next, the lead changes "
        f"hands {formatting.mean(lead['changes'])} times a game."
    )
    header = ["Game played", "Has a leader", "Mean lead", "Leader wins"]
    return Section("The lead over time", header, rows, note, "lead", lead["stages"])


def _share(share: float | None) -> str:
    return "" if share is None else f"{share:.0%}"


def _of_uses(results: Figures) -> Iterator[Section]:
    average = sum(each["win_rate"]["share"] for each in results["seats"]) / results["players"]
    for kind, group in groupby(results["item_use"], lambda each: each["name"].partition(".")[0]):
        items = [each | {"name": in_words(each["name"].partition(".")[2])} for each in group]
        having = {use: sum(bool(each[use]) for each in items) for use in _USES}
        main = next(use for use in _USES if 2 * having[use] > max(having.values()))
        entries = [each | {"holders": each[main]} for each in items]
        entries.sort(key=lambda each: -_holders_share(each))
        columns = {
            "Drawn": [_share(each["drawn"] and each["drawn"]["of_seats"]) for each in entries],
            "Offered": [_share(each["offered"]) for each in entries],
            "Then taken": [_share(e["take_rate"] and e["take_rate"]["share"]) for e in entries],
            "Playable": [_share(each["playable"]) for each in entries],
            "Then played": [_share(e["play_rate"] and e["play_rate"]["share"]) for e in entries],
            "When": [_share((e["played"] or e[main] or {}).get("when")) for e in entries],
            f"Wins if {main}": [
                (e[main] and formatting.rate(e[main]["win_rate"])) or "" for e in entries
            ],
        }
        columns = {kind: [each["name"] for each in entries]} | {
            k: v for k, v in columns.items() if any(v)
        }
        note = (
            f"Shares of the players in {results['followed']:,} games. When is how much of the game "
            "has gone as a player first plays it, or else gets it."
        )
        rows, data = [*map(list, zip(*columns.values(), strict=True))], (entries, "player", average)
        yield Section(f"{kind} by {kind.lower()}", [*columns], rows, note, "holders", data)


def _of_choices(results: Figures) -> Iterator[Section]:
    def way(choice: Figures) -> str:
        return f"{in_words(choice['action'])}, by its {in_words(choice['argument']).lower()}"

    for title, group in groupby(results["choices"], way):
        rows = [
            [
                in_words(each["name"].partition(".")[2]),
                _share(each["offered"]),
                formatting.rate(each["take_rate"]),
                f"{each['each_game']:.2f}",
                _share(each["chosen"] and each["chosen"]["when"]),
                formatting.rate(each["chosen"]["win_rate"]) if each["chosen"] else "",
            ]
            for each in group
        ]
        header = [title, "Offered", "Then chosen", "Each game", "When", "Chooser wins"]
        yield Section(title, header, rows if rows[1:] else [], is_detail=True)


def _of_holders(results: Figures) -> Iterator[Section]:
    average = sum(each["win_rate"]["share"] for each in results["seats"]) / results["players"]

    def section(title: str, noun: str, who: str, entries: list[Figures]) -> Section:
        entries = [each | {"name": in_words(each["name"])} for each in entries]
        entries.sort(key=lambda each: -_holders_share(each))
        rows = [
            [
                each["name"],
                formatting.rate(each["rate"]),
                formatting.mean(each["times"]),
                formatting.rate(each["holders"]["win_rate"]) if each["holders"] else "",
                formatting.mean(each["holders"]["score"]) if each["holders"] else "",
            ]
            for each in entries
        ]
        header = [noun, "In games", "Each game", f"{who} wins", f"{who} scores"]
        return Section(title, header, rows, "", "holders", (entries, who.lower(), average))

    yield section("Actions", "Action", "User", results["actions"])._replace(chart="")
    yield section("Triggers", "Trigger", "Owner", results["triggers"])._replace(chart="")
    for kind, items in groupby(results["items"], lambda each: each["name"].partition(".")[0]):
        entries = [each | {"name": each["name"].partition(".")[2]} for each in items]
        is_told = any(each["name"].startswith(f"{kind}.") for each in results["item_use"])
        held = section(f"{kind}, held at the end", kind, "Holder", entries)
        yield held._replace(chart="", is_detail=True) if is_told else held


def _holders_share(entry: Figures) -> float:
    return entry["holders"]["win_rate"]["share"] if entry["holders"] else -1
