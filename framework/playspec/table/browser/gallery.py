"""Which pictures each seat of a table may fetch: those of the items that it has been shown."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterator, Mapping

from playspec.engine.artwork import wanted_by
from playspec.model.game import Model
from playspec.table.looks import item_id


def files_of(model: Model) -> dict[str, str]:
    """By an item's id, or for a backdrop by its kind and a colon."""
    return {item_id(each.kind, each.word): each.file for each in wanted_by(model)}


class Gallery:
    def __init__(self) -> None:
        self._shown = defaultdict[int | None, set[str]](set)

    def note(self, seat: int | None, message: object, files: Mapping[str, str]) -> None:
        """Of all that is sent to the seat's pages, so that this hides nothing by itself."""
        if files:
            self._shown[seat].update(each for each in _texts(message) if each in files)

    def may_fetch(self, seat: int | None, id_: str) -> bool:
        return id_.endswith(":") or id_ in self._shown[seat]


def _texts(data: object) -> Iterator[str]:
    if isinstance(data, str):
        yield data
    elif isinstance(data, dict | list):
        for each in data.values() if isinstance(data, dict) else data:
            yield from _texts(each)
