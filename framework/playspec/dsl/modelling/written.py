"""What the author wrote, found by the position of a part's name."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from playspec.errors import Location, Source
from playspec.model.spans import Spans
from playspec.spec.merge import Spec
from playspec.spec.nodes import Map


class Written:
    def __init__(self, spec: Spec, files: Sequence[Source]) -> None:
        self.root, self.span = spec.root, Spans(files).of
        self._nodes = dict(_named_parts(spec.root))

    def node_at(self, where: Location) -> Map:
        return self._nodes.get(where) or Map(where)


def _named_parts(parent: Map) -> Iterator[tuple[Location, Map]]:
    for key, node in parent.pairs():
        if isinstance(node, Map):
            yield key.where, node
            yield from _named_parts(node)
