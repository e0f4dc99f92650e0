"""Reads a record's JSON. It may be huge, so a position is found only for an error."""

from __future__ import annotations

import json
import os
import re
from pathlib import Path
from typing import Any

from playspec.errors import Location, SpecError, error_at
from playspec.files import LARGEST_FILE, read_source
from playspec.spec.reader import read_documents
from playspec.spec.schema import fits, schema_problems

FORMAT = 2

_BETWEEN_VALUES = re.compile(r"[\s,:]*")


def _whole_if_it_is(number: str) -> float:
    """Some programs write 3 as 3.0."""
    whole, _, fraction = number.partition(".")
    return int(whole) if fraction and not fraction.strip("0") else float(number)


class RecordFile:
    def __init__(self, path: Path) -> None:
        size = os.path.getsize(path) if os.path.isfile(path) else 0
        self._source = source = read_source(path, largest=max(size, LARGEST_FILE))
        try:
            self.data: Any = json.loads(source.text, parse_float=_whole_if_it_is)
        except (ValueError, RecursionError) as error:
            where = Location(source, min(getattr(error, "pos", 0), len(source.text)))
            reason = getattr(error, "msg", "it is nested too deeply, or has too long a number")
            raise error_at(where, f"This record is damaged, or is not JSON: {reason}.") from None
        if not fits(self.data, "record"):
            root = read_documents(source, most_nodes=len(source.text), newest=FORMAT)[0]
            if problems := schema_problems(root, "record"):
                raise SpecError(*problems)
            raise error_at(root.where, "This record is damaged: a value has the wrong type.")

    def where(self, *path: str | int) -> Location:
        """Of a key, or of an entry in a list."""
        text, decoder = self._source.text, json.JSONDecoder()

        def next_from(at: int) -> int:
            gap = _BETWEEN_VALUES.match(text, at)
            return gap.end() if gap else at

        def read(at: int) -> tuple[object, int]:
            value, end = decoder.raw_decode(text, at)
            return value, next_from(end)

        start = at = next_from(0)
        for step in path:
            start = at = next_from(at + 1)
            for _ in range(step) if isinstance(step, int) else ():
                start = at = read(at)[1]
            while isinstance(step, str):
                key, at = read(start)
                if key == step:
                    break
                start = read(at)[1]
        return Location(self._source, start)
