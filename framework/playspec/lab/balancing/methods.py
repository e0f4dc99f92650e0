"""The three experiments. Each gives the same position twice: with the item, and without it."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from typing import NamedTuple

from playspec.engine.dice import Dice
from playspec.engine.following import SETUP
from playspec.engine.interventions import Amount, Interventions
from playspec.engine.playouts import game_seed
from playspec.engine.state import State
from playspec.errors import IllegalMove
from playspec.lab.balancing.moments import Moment, Played
from playspec.model.components import Field
from playspec.model.prose import spoken

_MOST_DEALS, _MOST_DRAWS = 400, 150  # that are tried, for one that has the item


class Arms(NamedTuple):
    """With a `rival`, that seat has the item in the second state."""

    seat: int
    having: State
    lacking: State  # which may be shared with other items
    rival: int | None = None
    rivals: float = 1  # their share of those who are still playing


@dataclass(frozen=True)
class Gains:
    """Which moments count: those that bring a piece to a seat's `place`, or any that name one."""

    place: Field | None
    in_transit: frozenset[str] = frozenset()  # the labels of places that are passed round
    at_setup: bool = False

    def holder(self, changes: Interventions, place: int) -> int | None:
        at = changes.places[place]
        return None if at.field and at.field.label in self.in_transit else at.holder

    def seat_of(self, changes: Interventions, moment: Moment) -> int | None:
        if not self.place:
            return moment.mover if moment.is_named else None
        seat, into = self.holder(changes, moment.target), changes.places[moment.target].field
        is_gain = into == self.place and seat != self.holder(changes, moment.source)
        return seat if is_gain and (moment.step == SETUP) == self.at_setup else None

    def pick(self, changes: Interventions, played: Played, dice: Dice) -> Moment | None:
        found = [each for each in played.moments if self.seat_of(changes, each) is not None]
        return found[dice.below(len(found))] if found else None

    def spare(self, changes: Interventions, lying: Sequence[int], face: int) -> list[int]:
        """The copies that no seat has at hand, with those that would be least missed first."""
        places, faces = changes.places, changes.kind.faces
        copies = zip(changes.pieces, lying, strict=True)
        free = {n: at for n, at in copies if faces[n] == face and places[at].holder is None}
        return sorted(free, key=lambda n: (bool(free[n]), not places[free[n]].is_blind))


@dataclass(frozen=True)
class Give:
    """A copy is put straight into a seat's place: and then into a rival's, or else out of play."""

    gains: Gains
    sides: Sequence[Sequence[int]] | None  # None if there are no fixed rivals
    bonuses: Mapping[Amount, Sequence[int]] = field(default_factory=dict)  # by face, from 1
    name = "give"
    lack = "no copy was ever free to give: players had them all"

    def in_words(self, kind: str) -> str:
        assert self.gains.place
        when = "at the start" if self.gains.at_setup else f"at a moment when a {kind} is gained"
        other = "a rival gets it" if self.sides else "it is out of the game"
        return (
            f"Each is put in a player's {spoken(self.gains.place.name)} for free, {when}. The game "
            f"is played on from there, and again from the same position, where {other} instead."
        )

    def arms(
        self, changes: Interventions, played: Played, faces: Sequence[int], dice: Dice, seats: int
    ) -> Iterator[tuple[int, Arms | None]]:
        place = self.gains.place
        assert place
        moment = self.gains.pick(changes, played, dice)
        step = moment.step + 1 if moment else dice.below(len(played.actions) // 2 + 1)
        step *= not self.gains.at_setup
        state = played.before(changes, min(step, len(played.actions) - 1))
        lying, playing = changes.lying(state), changes.still_playing(state) or [0]
        seat = playing[dice.below(len(playing))]
        side = next((each for each in self.sides or () if seat in each), range(seats))
        rivals = [each for each in playing if each not in side]
        rival = rivals[dice.below(len(rivals))] if rivals else None
        places = (
            changes.place_of(place, seat),
            0 if rival is None else changes.place_of(place, rival),
        )
        depth = dice.seed()
        for face in faces:
            if state.is_over or not (spare := self.gains.spare(changes, lying, face)):
                yield face, None
                continue
            gains = [(amount, by_face[face - 1]) for amount, by_face in self.bonuses.items()]
            having, lacking = (changes.moved(state, spare[0], at, gains, depth) for at in places)
            yield face, Arms(seat, having, lacking, rival, len(rivals) / len(playing))


@dataclass(frozen=True)
class Swap:
    """The item takes the place of the one that a seat was about to get; the rules do the rest."""

    gains: Gains
    name = "swap"
    lack = "it could never take another's place: it was not to be had, or not allowed"

    def in_words(self, kind: str) -> str:
        return (
            f"Each takes the place of the {kind} that a player was about to get or choose, and "
            "they pay for it as the rules say. So its worth is against those others, net of cost."
        )

    def arms(
        self, changes: Interventions, played: Played, faces: Sequence[int], dice: Dice, seats: int
    ) -> Iterator[tuple[int, Arms | None]]:
        if not (moment := self.gains.pick(changes, played, dice)):
            yield from ((face, None) for face in faces)
            return
        seat, action = self.gains.seat_of(changes, moment) or 0, played.actions[moment.step]
        before = played.before(changes, moment.step)
        (usual := changes.anew(before)).apply(action)
        for face in faces:
            swapped = self.swapped(changes, before, usual, action, moment, face)
            yield face, Arms(seat, swapped, usual) if swapped else None

    def swapped(
        self,
        changes: Interventions,
        before: State,
        after: State,
        action: int,
        moment: Moment,
        face: int,
    ) -> State | None:
        faces = changes.kind.faces

        def arrived(state: State) -> int:
            lying = zip(changes.pieces, changes.lying(state), strict=True)
            return sum(faces[piece] == face and at == moment.target for piece, at in lying)

        if face == moment.face:
            return None
        had = arrived(after)
        for state in self._ways(changes, before, after, moment, face):
            same = changes.renamed(state, action, moment.face, face) if moment.is_named else action
            if same is not None:
                with suppress(IllegalMove):
                    state.apply(same)
                    if not self.gains.place or arrived(state) > had:
                        return state
        return None

    def _ways(
        self, changes: Interventions, before: State, after: State, moment: Moment, face: int
    ) -> Iterator[State]:
        """It may be on offer as well, or be exchanged for the other, or be drawn with luck."""
        if moment.is_named:
            yield changes.anew(before)
        lying = changes.lying(before)
        for copy in self.gains.spare(changes, lying, face)[: bool(moment.piece)]:
            yield changes.exchanged(before, moment.piece, copy)
            is_by_luck = not moment.is_named and changes.luck_of(before) != changes.luck_of(after)
            for number in range(_MOST_DRAWS * is_by_luck):
                yield changes.anew(before, luck=game_seed(changes.luck_of(before) % 2**63, number))


@dataclass(frozen=True)
class Redeal:
    """For what is dealt before the first move, on which the rest of the set-up may depend."""

    gains: Gains
    name = "withhold"
    lack = "a seat is always dealt it, or never"

    def in_words(self, kind: str) -> str:
        return (
            f"Each is dealt to a player at the start, and then withheld from them in another deal. "
            f"So its worth is against the {kind} that they get instead."
        )

    def dealt(self, changes: Interventions, state: State, seat: int) -> set[int]:
        if not self.gains.place:
            return changes.referred_to(state, seat)
        place = changes.place_of(self.gains.place, seat)
        lying = zip(changes.pieces, changes.lying(state), strict=True)
        return {changes.kind.faces[piece] for piece, at in lying if at == place}

    def arms(
        self, changes: Interventions, played: Played, faces: Sequence[int], dice: Dice, seats: int
    ) -> Iterator[tuple[int, Arms | None]]:
        seat, having, lacking = dice.below(seats), dict[int, State](), dict[int, State]()
        for number in range(_MOST_DEALS):
            if len(having) == len(lacking) == len(faces):
                break
            dealt = self.dealt(
                changes, state := changes.start(game_seed(played.seed, number)), seat
            )
            for face in faces:
                (having if face in dealt else lacking).setdefault(face, state)
        for face in faces:
            has_both = face in having and face in lacking
            yield face, Arms(seat, having[face], lacking[face]) if has_both else None


Method = Give | Swap | Redeal
