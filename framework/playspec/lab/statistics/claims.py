"""What is tested of one run. A claim's weight is the share of wins that is surely at stake."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from statistics import median
from typing import NamedTuple

from playspec.engine.game import model_of
from playspec.lab.simulation.setups import Measure, Setup
from playspec.lab.simulation.sums import Holders, Sums
from playspec.lab.statistics import formatting, intervals
from playspec.lab.statistics.findings import Claim
from playspec.lab.statistics.formatting import in_words
from playspec.lab.statistics.leads import runaway_claims
from playspec.lab.statistics.openings import Openings
from playspec.lab.statistics.summary import Figures, Summary, fortunes
from playspec.lab.statistics.teams import Teams
from playspec.lab.statistics.uses import Uses

_FEWEST_GAMES = 30
_LEAST_GAP = 0.03  # of wins, for a correlation
_ENOUGH_PEERS = 4  # for their median to be the usual
_DEAD = 0.15  # of the usual rate at which such items are chosen
_DEAD_WEIGHT = 0.03
_OFTEN_SHARED = 0.25  # of games, for winning together to be more than a tie
# By use: its words, and how far it can be trusted, as luck is fairer than a player's choice.
_USES = {
    "drawn": ("draw", 0.8),
    "taken": ("take", 0.4),
    "played": ("play", 0.3),
    "held": ("end with", 0.1),
}
_RULES = {"action": "Players who use {}", "trigger": "Players who set off {}"}
_RULES_TRUST = 0.15


class _Excess(NamedTuple):
    """The holders' wins above chance's, and the variance of that."""

    wins: float
    variance: float


def claims_about(setup: Setup, sums: Sums, summary: Summary, figures: Figures) -> list[Claim]:
    if not sums.games:
        return []
    claims = _Claims(setup, sums)
    found = [] if figures["cooperative"] else [*claims.of_wins(summary, figures)]
    sides = sum(each["games"] for each in figures["teams"]) / sums.games or setup.players
    found += runaway_claims(figures["lead"], max(round(sides), 2))
    return [*found, *claims.of_openings(), *claims.of_items(), *claims.of_rules()]


class _Claims:
    def __init__(self, setup: Setup, sums: Sums) -> None:
        self._setup, self._sums, self._teams = setup, sums, Teams(setup, sums)

    def of_wins(self, summary: Summary, figures: Figures) -> Iterator[Claim]:
        setup, are_fixed = self._setup, self._teams.are_fixed
        is_even = not setup.is_timed or len(set(setup.reflexes)) == 1
        groups = {
            "teams": ("wins", "The team {}"),
            "seats": ("wins", "Seat {}" + ", with its own reflexes," * (not is_even)),
            "places": ("place_wins", "Whoever starts {}"),
            "bots": ("bot_wins", "The bot {}"),
        }
        for group, (topic, who) in groups.items():
            if (group == "seats" and are_fixed) or (
                group == "places" and self._sums.is_order_fixed
            ):
                continue
            rivals = sorted(figures[group], key=lambda e: e["fair_share"] - e["win_rate"]["share"])
            for each in (
                rivals[:1] if len(rivals) == 2 else rivals
            ):  # one's gain is the other's loss
                name, rate, fair = each["name"], each["win_rate"], each["fair_share"]
                p = intervals.p_of_wins(rate["count"], summary.chances[group, name])
                text = (
                    f"{who.format(formatting.name_of(Measure(topic, name)))} wins "
                    f"{'more' if rate['share'] > fair else 'less'} than a fair share: "
                    f"{formatting.rate(rate)}, against {fair:.1%}."
                )
                yield Claim(topic, name, p, _sure_gap(rate, fair), text)

    def of_openings(self) -> Iterator[Claim]:
        for opening in Openings(self._setup, self._sums).found():
            values = sorted(opening.values, key=lambda v: -v.holders.wins / v.holders.seats)
            for value in values[:1] if len(values) == 2 else values:
                name = f"{opening.name}={value.name}"
                yield from self._of_holders("opening", name, value.who, value.holders, 0.9)

    def of_items(self) -> Iterator[Claim]:
        uses = Uses(self._setup, self._sums)
        for items in uses.by_kind():
            by_use = {
                use: {n: h for n in items if (h := uses.holders.get((use, n)))} for use in _USES
            }
            if not any(by_use.values()):  # as with an auction's lots, which no move names
                ends = {n: self._sums.holders.get(Measure("item", uses.name(n))) for n in items}
                kept = {n: h for n, h in ends.items() if h and h.seats}
                by_use["held"] = kept if len(kept) >= _ENOUGH_PEERS else {}
            for use, held in by_use.items():
                yield from self._among_peers(uses, use, held)
            yield from _of_dead_items(uses, items)

    def _among_peers(self, uses: Uses, use: str, held: dict[int, Holders]) -> Iterator[Claim]:
        """Those who are ahead get more of everything, so an item must stand out from its kind."""
        (verb, trust), is_of_all = _USES[use], use == "held"
        common = filter(_is_common, held.values())
        gaps = [self._excess(h, is_of_all=is_of_all).wins / h.seats for h in common]
        peers = (median(gaps), len(gaps)) if len(gaps) >= _ENOUGH_PEERS else None
        for item, holders in held.items():
            name, who = uses.name(item), f"Players who {verb} {uses.in_a_sentence(item)}"
            found = self._of_holders("item", name, who, holders, trust, peers, is_of_all=is_of_all)
            yield from (claim._replace(is_correlation=True) for claim in found)

    def of_rules(self) -> Iterator[Claim]:
        """A rule that can end the game goes with winning or losing by definition."""
        setup, model = self._setup, model_of(self._setup.game)
        rules = {(each.role, each.name): each for each in model.with_role("action", "trigger")}
        for counted, measure in zip(setup.counted, setup.rules, strict=True):
            rule, holders = rules.get(counted), self._sums.holders[measure]  # type: ignore[arg-type]
            if not rule or rule.item or holders.wins in (0, holders.seats):
                continue
            if not any(each.footprint.ends for each in model.reached_from(rule)):
                who = _RULES[measure.topic].format(in_words(measure.name))
                for claim in self._of_holders(*measure, who, holders, _RULES_TRUST, is_of_all=True):
                    yield claim._replace(is_correlation=True)

    def _of_holders(
        self,
        topic: str,
        name: str,
        who: str,
        holders: Holders,
        trust: float,
        peers: tuple[float, int] | None = None,
        *,
        is_of_all: bool = False,
    ) -> Iterator[Claim]:
        """`peers` is the usual gap from chance among its like, and how many of those there are.

        The holders are counted in all the games, or only in those that were followed.
        """
        excess = self._excess(holders, is_of_all=is_of_all)
        p = intervals.p_of_excess(*excess) if _is_common(holders) else None
        if p is None:
            return
        gap, rate = excess.wins / holders.seats, fortunes(holders)["win_rate"]
        weight = _sure_gap(rate, expected := rate["share"] - gap)
        if peers:
            beyond = excess.wins - peers[0] * holders.seats
            variance = excess.variance * (1 + intervals.MEDIANS_NOISE / peers[1])
            p = max(p, intervals.p_of_excess(beyond, variance) or 0) if beyond * gap > 0 else 1
            weight = min(weight, abs(beyond) / holders.seats)
        text = (
            f"{who} win {'more' if gap > 0 else 'less'} often: {formatting.rate(rate)}, "
            f"against {expected:.1%} by chance."
        )
        yield Claim(topic, name, p if abs(gap) >= _LEAST_GAP else 1, trust * weight, text)

    def _excess(self, holders: Holders, *, is_of_all: bool = False) -> _Excess:
        winners = self._sums.followed.winners
        if is_of_all:
            winners = type(winners)()
            for (_, mask), games in self._sums.outcomes.items():
                winners[mask] += games
        players = self._setup.players
        shared = sum(games for mask, games in winners.items() if 1 < mask.bit_count() < players)
        has_allies = shared > _OFTEN_SHARED * winners.total()
        return _mantel_haenszel(holders, players, winners, players - 1 if has_allies else 1)


def _is_common(holders: Holders) -> bool:
    return holders.games_held >= _FEWEST_GAMES


def _sure_gap(rate: Figures, fair: float) -> float:
    low, high = rate["interval"]
    return float(max(low - fair, fair - high, 0))


def _mantel_haenszel(h: Holders, players: int, winners: Mapping[int, int], allies: int) -> _Excess:
    """Holders are set against the others at their own table.

    Alone, or where all win or lose together, games that have a holder are set against games that
    have none. Team-mates win together and may well hold alike, so the variance is `allies` times
    as large, which is the most that it can be.
    """
    if h.chance_spread:
        variance = allies * h.chance_spread / (players**2 * (players - 1))
        return _Excess(h.wins - h.seats_by_winners / players, variance)
    if not h.seats or any(mask not in (0, (1 << players) - 1) for mask in winners):
        return _Excess(0, 0)
    games = sum(winners.values())
    share = 1 - winners.get(0, 0) / games
    scatter = (h.seats_squared - h.seats**2 / games) * games / max(games - 1, 1)
    return _Excess(h.wins - h.seats * share, share * (1 - share) * scatter)


def _of_dead_items(uses: Uses, items: list[int]) -> Iterator[Claim]:
    """One that is passed over, or that sits in a hand, far more often than its like."""
    for verb, chance, rates in uses.appeal(items):
        shares = [each["share"] for each in rates.values()]
        if len(shares) < _ENOUGH_PEERS - 1 or not (usual := median(shares)):
            continue
        for item, rate in rates.items():
            count, among = rate["count"], rate["among"]
            p = intervals.p_of_count(count, among, usual / 2) if among >= _FEWEST_GAMES else 1
            text = (
                f"{in_words(uses.in_a_sentence(item))} is {'hardly ever' if count else 'never'} "
                f"{verb}: by {formatting.rate(rate)} of those {chance}, where {usual:.0%} is usual."
            )
            is_dead = rate["share"] <= _DEAD * usual
            yield Claim("dead", uses.name(item), p if is_dead else 1, _DEAD_WEIGHT, text)
