"""How quickly and how surely a seat reacts in headless play."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from typing import NamedTuple, TypeAlias

from playspec.errors import UsageError, suggest
from playspec.model.series import Form, Series
from playspec.runtime.clock import RATE_SCALE, SPREAD_SCALE
from playspec.runtime.machine import PLAYER_SLOTS, Machine

Profile: TypeAlias = str | Mapping[str, float]

_LIMITS = {
    "median": (3_600_000, "a time from 0 to 3,600,000 ms"),
    "spread": (2, "a number from 0 to 2"),
    "mistakes": (1, "a rate from 0 to 1"),
}


class Reflex(NamedTuple):
    """What a player brings to a game."""

    median: int  # ms
    spread: float  # the standard deviation of the time's logarithm
    mistakes: float
    form: Form = Form()  # in a series

    @property
    def figures(self) -> dict[str, float]:
        return {name: getattr(self, name) for name in _LIMITS}

    def give_to(self, m: Machine, player: int) -> None:
        """For the games that start in this machine's context from now on."""
        m.given_median[player] = self.median
        m.given_spread[player] = round(self.spread * SPREAD_SCALE)
        m.given_mistake_rate[player] = round(self.mistakes * RATE_SCALE)
        for figure, value in enumerate(self.form):
            m.given_form[figure * PLAYER_SLOTS + player] = value


PRESETS = {
    "quick": Reflex(450, 0.3, 0.05),
    "average": Reflex(700, 0.3, 0.05),
    "slow": Reflex(1100, 0.3, 0.05),
}


def read_reflexes(given: Profile | Sequence[Profile] | None, seats: int) -> tuple[Reflex, ...]:
    if not given:
        return (PRESETS["average"],) * seats
    profiles = list(given) if isinstance(given, list | tuple) else [given]
    if len(profiles) not in (1, seats):
        raise UsageError(f"Give one reflex for all seats or one for each of the {seats}.")
    return tuple(map(_read, profiles)) * (seats // len(profiles))


def in_series(reflexes: Sequence[Reflex], series: Series) -> tuple[Reflex, ...]:
    """For its next game. `reflexes` are by seat already."""
    return tuple(r._replace(form=form) for r, form in zip(reflexes, series.forms, strict=True))


def _read(profile: object) -> Reflex:
    """`quick`, `median=600,mistakes=0.1`, `slow:spread=0`, or a mapping of the figures."""
    preset, figures = "average", profile
    if isinstance(profile, str):
        name, colon, rest = profile.partition(":")
        preset, rest = (name, rest) if colon or "=" not in name else (preset, name)
        pairs = (part.partition("=") for part in rest.split(",") if part)
        figures = {key.strip(): value for key, _, value in pairs}
    if preset not in PRESETS or not isinstance(figures, Mapping):
        raise UsageError(
            f"'{profile}' is not a reflex.{suggest(str(profile), PRESETS)} "
            "Figures read like median=600,spread=0.3,mistakes=0.05."
        )
    values = PRESETS[preset].figures
    for key, value in figures.items():
        if key not in _LIMITS:
            raise UsageError(f"A reflex has no '{key}'.{suggest(str(key), _LIMITS)}")
        try:
            values[key] = float(value)
        except (TypeError, ValueError, OverflowError):
            values[key] = -1
        if not 0 <= values[key] <= _LIMITS[key][0]:
            raise UsageError(f"A reflex's {key} must be {_LIMITS[key][1]}, not {value}.")
    return Reflex(round(values["median"]), values["spread"], values["mistakes"])
