"""All that `simulate` gives, from one setup's sums."""

from __future__ import annotations

from collections.abc import Iterator

from playspec.engine.game import model_of
from playspec.lab.simulation.experiments import Experiment, Harvest
from playspec.lab.simulation.setups import Setup
from playspec.lab.statistics import formatting
from playspec.lab.statistics.context import context_of, played_by
from playspec.lab.statistics.summary import Figures, Summary, reach_of

_FOLLOWED = ["followed", "openings", "lead", "item_use", "choices"]


def conclude_simulation(experiment: Experiment, harvest: Harvest) -> Figures:
    (setup,), (sums,) = experiment.setups, harvest.sums
    summary = Summary(setup, sums, is_detailed=experiment.is_detailed)
    figures = summary.figures(experiment.seed) | context_of(setup) | dict.fromkeys(_FOLLOWED)
    if not experiment.is_detailed:
        figures["summary"] = [*_headlines(setup, figures)]
        return figures | {"played_by": played_by([setup]), "tested": None, "findings": None}
    from playspec.lab.statistics.claims import claims_about
    from playspec.lab.statistics.findings import conclude
    from playspec.lab.statistics.leads import lead_of
    from playspec.lab.statistics.openings import Openings
    from playspec.lab.statistics.uses import Uses

    figures |= {"followed": sums.followed.games, "openings": Openings(setup, sums).figures()}
    figures |= {"lead": lead_of(setup, sums), **Uses(setup, sums).figures()}
    figures["summary"] = [*_headlines(setup, figures)]
    return figures | conclude(claims_about(setup, sums, summary, figures), [setup])


def reach_of_wins(experiment: Experiment, harvest: Harvest) -> float:
    """Of the widest interval of a share of wins."""
    figures = Summary(experiment.setups[0], harvest.sums[0], is_detailed=True).figures(0)
    groups = (figures[each] or () for each in ("seats", "teams", "places", "bots"))
    return reach_of(each["win_rate"] for group in groups for each in group)


def _headlines(setup: Setup, figures: Figures) -> Iterator[str]:
    if not figures["games"]:
        return
    first = figures["seats"][0]
    if figures["cooperative"]:
        score, wins = first["score"], first["win_rate"]
        if setup.lines:
            titles = [
                t for low, t in sorted(model_of(setup.game).scoring.titles) if low <= score["mean"]
            ]
            yield (
                f"The mean score is {formatting.mean(score)}, from {score['min']:,} to "
                f"{score['max']:,}." + "".join(f" That earns '{each}'." for each in titles[-1:])
            )
        if not setup.lines or wins["share"] < 1:
            who = "The player wins" if setup.players == 1 else "The players win"
            yield f"{who} {formatting.rate(wins)} of games."
    elif figures["places"]:
        opener = figures["places"][0]
        rate, fair = formatting.rate(opener["win_rate"]), opener["fair_share"]
        yield f"Whoever starts wins {rate} of games, where {fair:.1%} would be fair."
    moves = figures["moves"]
    yield f"A game lasts {moves['mean']:,.0f} moves, from {moves['min']:,} to {moves['max']:,}."
    if (lead := figures["lead"]) and (
        half := lead["stages"][len(lead["stages"]) // 2]["leader_wins"]
    ):
        yield (
            f"Whoever has {lead['text']} at half time wins {formatting.rate(half)}, and the lead "
            f"changes hands {lead['changes']['mean']:.1f} times a game."
        )
