"""All that there is to print of a game, and what of that differs from an earlier version."""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from pathlib import Path

from playspec.engine.artwork import Unusable, folders_of, locate
from playspec.engine.blueprint import Blueprint
from playspec.engine.game import Game
from playspec.table.looks import all_looks
from playspec.table.paper.booklet import Entry, pad_rows
from playspec.table.paper.maps import Map, maps_of
from playspec.table.paper.markers import markers
from playspec.table.paper.pieces import Box, Face, Stack, for_players


@dataclass
class Kit:
    box: Box  # for the most players
    folders: list[Path]  # of its pictures; none for the rules in a record
    stacks: list[Stack]
    maps: list[Map]
    rulebook: Entry | None
    has_pad: bool = True

    @classmethod
    def of(cls, blueprints: Sequence[Blueprint], rulebook: Entry, *, has_files: bool = True) -> Kit:
        """With enough of each piece for any of these numbers of players."""
        boxes = [Box(each.model, all_looks(each.model)) for each in blueprints]
        by_kind: dict[str, dict[int, Stack]] = defaultdict(dict)
        for blueprint, box in zip(blueprints[::-1], boxes[::-1], strict=True):
            for stack in (*box.stacks(), markers(Game(blueprint), box)):
                by_kind[stack.kind][box.model.seats] = stack
        folders = folders_of(blueprints[0].sources) if has_files else []
        wanted = [each for each in map(_for_all, by_kind.values()) if each.copies]
        return cls(boxes[-1], folders, wanted, [*maps_of(boxes[-1])], rulebook)

    def since(self, old: Kit) -> Kit:
        """The pieces, boards and rules that are new or different, and any further copies."""
        earlier = {_key(s, face): n for s in old.stacks for face, n in s.copies.items()}
        stacks = []
        for stack in self.stacks:
            had = {
                f: earlier.get(_key(stack, f), 0) * self._has_same_art(f.art, old)
                for f in stack.copies
            }
            if not stack.kind:  # whose numbers are only estimates
                had = {face: count and stack.copies[face] for face, count in had.items()}
            if copies := dict(Counter(stack.copies) - Counter(had)):
                stacks.append(replace(stack, copies=copies))
        maps = [
            each
            for each in self.maps
            if each not in old.maps
            or not all(
                self._has_same_art(file, old)
                for file in (each.backdrop, *(f.art for f, _ in each.spaces))
            )
        ]
        rulebook = None if self.rulebook == old.rulebook else self.rulebook
        return Kit(
            self.box, self.folders, stacks, maps, rulebook, pad_rows(self.box) != pad_rows(old.box)
        )

    def _has_same_art(self, file: str, old: Kit) -> bool:
        """A record holds no pictures, so only their names can be compared with it."""
        if not file or not old.folders:
            return True
        with suppress(Unusable):
            return locate(file, self.folders).read_bytes() == locate(file, old.folders).read_bytes()
        return False

    def surplus(self, old: Kit) -> Iterator[tuple[Face, int]]:
        """What to take out of the old box: all that is gone, or has been printed anew."""
        now = {_key(s, face): n for s in self.stacks for face, n in s.copies.items()}
        for stack in (each for each in old.stacks if each.kind):
            for face, count in stack.copies.items():
                kept = now.get(_key(stack, face), 0) * self._has_same_art(face.art, old)
                yield from [(face, count - kept)] * (count > kept)


def _for_all(stacks: Mapping[int, Stack]) -> Stack:
    """From one for each number of players. A piece that differs says which it is for."""
    counts: dict[Face, dict[int, int]] = defaultdict(dict)
    for players, stack in stacks.items():
        for face, count in stack.copies.items():
            counts[face][players] = count
    versions, copies = Counter((face.kind, face.word) for face in counts), Counter[Face]()
    for face, by_players in counts.items():
        if versions[face.kind, face.word] > 1:
            numbers = tuple(sorted(by_players))
            face = replace(face, figures=(*face.figures, for_players(numbers)), players=numbers)
        copies[face] = max(by_players.values())
    return replace(stacks[max(stacks)], copies=dict(+copies))


def _key(stack: Stack, face: Face) -> object:
    """A card with another back would be a marked card."""
    return stack.size, stack.has_backs and stack.back, face
