"""95% intervals, and the tests behind findings. `scipy.special` loads far sooner than `stats`."""

from __future__ import annotations

import math
from collections.abc import Mapping, Sequence
from typing import Any

from scipy import special

ALPHA = 0.05
MEDIANS_NOISE = math.pi / 2  # the variance of a median, against a mean's
_UPPER = 1 - ALPHA / 2
_LEAST_VARIANCE = 5  # of a count, below which a normal curve does not fit it


def of_share(count: float, trials: float) -> list[float]:
    """Clopper and Pearson's, which covers the truth at least as often as it claims."""
    low = special.betaincinv(count, trials - count + 1, 1 - _UPPER) if count > 0 else 0
    high = special.betaincinv(count + 1, trials - count, _UPPER) if count < trials else 1
    return [float(low), float(high)]


def of_mean(mean: float, error: float, games: int) -> list[float] | None:
    """Student's. One game gives none."""
    if games < 2:
        return None
    reach = float(special.stdtrit(games - 1, _UPPER)) * error
    return [mean - reach, mean + reach]


def rate(count: int, trials: int) -> dict[str, Any]:
    """As the JSON has one."""
    return {"count": count, "share": count / trials, "interval": of_share(count, trials)}


def mean(
    average: float, sd: float, games: int, extremes: tuple[int, int] | None = None
) -> dict[str, Any]:
    """As the JSON has one. It gives the spread only with the extremes."""
    interval = of_mean(average, sd / math.sqrt(games), games)
    spread = zip(("sd", "min", "max"), (sd, *extremes) if extremes else [None] * 3, strict=True)
    return {"mean": average, "interval": interval, **dict(spread)}


def of_paired_shares(net: int, changed: int, games: int) -> list[float]:
    """Bonett and Price's, for an event that differed in `changed` games, with `net` more gains."""
    middle = net / (games + 2)
    error = math.sqrt(((changed + 2) / (games + 2) - middle**2) / (games + 2))
    reach = float(special.ndtri(_UPPER)) * error
    return [max(-1.0, middle - reach), min(1.0, middle + reach)]


def ratio_error(total: int, squares: int, by_seats: int, seats: int, seats_squared: int) -> float:
    """The standard error of `total / seats`, where the seats of one game are not independent."""
    scatter = squares * seats**2 - 2 * total * seats * by_seats + total**2 * seats_squared
    return math.sqrt(scatter) / seats**2


def of_clustered_share(share: float, error: float, seats: int, games: int) -> list[float]:
    """Korn and Graubard's: as `of_share`, with the number of trials that the seats are worth.

    That is less where few tables gave the error, and never more than the seats themselves.
    """
    worth: float = games
    if error and games > 1:
        freedom = special.stdtrit(seats - 1, _UPPER) / special.stdtrit(games - 1, _UPPER)
        worth = min(share * (1 - share) / error**2 * (games - 1) / games, seats) * freedom**2
    return of_share(share * worth, worth)


def p_of_count(count: float, trials: float, chance: float) -> float:
    """The exact binomial test, on both sides."""
    at_most = special.betainc(trials - count, count + 1, 1 - chance) if count < trials else 1
    at_least = special.betainc(count, trials - count + 1, chance) if count > 0 else 1
    return min(1.0, 2 * float(min(at_most, at_least)))


def p_of_wins(wins: int, chances: Mapping[float, int]) -> float:
    """`chances` has how many games gave each chance of a win by lot.

    Those that all or nobody won say nothing. Pooling the rest errs on the safe side (Hoeffding).
    """
    open_ = sorted((chance, games) for chance, games in chances.items() if 0 < chance < 1)
    if not (games := sum(each for _, each in open_)):
        return 1.0
    mean = math.fsum(chance * each for chance, each in open_) / games
    return p_of_count(wins - chances.get(1, 0), games, mean)


def p_of_excess(excess: float, variance: float) -> float | None:
    """For a count that is this far from what chance would give. None if it is too rare to test."""
    if variance < _LEAST_VARIANCE:
        return None
    return 2 * float(special.ndtr(-max(0, abs(excess) - 0.5) / math.sqrt(variance)))


def p_of_differences(total: int, squares: int, changed: int) -> float:
    """If a change does nothing, each changed game's difference is as likely to have either sign.

    This is the exact sign test if they are all of one size, and otherwise is scaled to match.
    """
    if not changed:
        return 1.0
    return p_of_count(changed / 2 + abs(total) * math.sqrt(changed / squares) / 2, changed, 0.5)


def p_of_gap(gap: float, error: float, freedom: float = math.inf) -> float:
    """Student's, given the degrees of freedom."""
    return 2 * float(special.stdtr(freedom, -abs(gap) / error)) if error else float(not gap)


def corrected(p_values: Sequence[float]) -> list[float]:
    """Holm's correction, which holds however the tests depend on each other."""
    found, highest = [1.0] * len(p_values), 0.0
    for rank, index in enumerate(sorted(range(len(p_values)), key=p_values.__getitem__)):
        found[index] = highest = max(highest, min(1.0, (len(p_values) - rank) * p_values[index]))
    return found
