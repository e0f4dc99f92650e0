"""The results file: a row for each game, as CSV or JSON Lines.

The format's number is a column like any other, since a comment line would trip most readers.
"""

from __future__ import annotations

import csv
import io
import json
import re
from collections.abc import Iterable, Mapping, Sequence
from itertools import chain, repeat
from pathlib import Path

from playspec.engine.playouts import game_seed
from playspec.engine.tally import MOVES, SCORES, SEED, TIME, WINNERS
from playspec.errors import UsageError
from playspec.lab.simulation.batches import Batch
from playspec.lab.simulation.setups import Setup
from playspec.spec.reader import FORMAT

_FORMULA = re.compile(r"\s*[=+\-@]|[\t\r]")


def is_json_lines(path: Path) -> bool:
    """Any other ending is refused, which leaves it free for a format of its own."""
    if (suffix := path.suffix.lower()) not in (".csv", ".jsonl"):
        raise UsageError(f"The name of a results file ends in .csv or .jsonl, unlike {path}.")
    return suffix == ".jsonl"


def as_text(value: object) -> object:
    """For a cell of a CSV file, which a spreadsheet must not take for a formula."""
    return f"'{value}" if isinstance(value, str) and _FORMULA.match(value) else value


def table_text(names: Sequence[str], rows: Iterable[Sequence[object]], *, as_json: bool) -> str:
    if as_json:
        return "".join(json.dumps(dict(zip(names, row, strict=True))) + "\n" for row in rows)
    csv.writer(text := io.StringIO(), lineterminator="\n").writerows(rows)
    return text.getvalue()


def _copied_columns(setup: Setup) -> tuple[dict[str, int], dict[str, int]]:
    """The main figures and the details. A prefix keeps any name from being a formula."""
    seats = setup.seats
    main = [f"{seat}_{what}" for what in ("score", "moves") for seat in seats]
    main += [f"metric_{name}" for name in setup.metrics]
    details = [f"{seat}_line_{name}" for name in setup.lines for seat in seats]
    details += [f"{s}_{topic}_{name}" for topic, name in setup.rules for s in ("table", *seats)]
    details += [f"{seat}_{topic}_{name}" for topic, name in setup.items for seat in seats]
    return (
        {name: column for column, name in enumerate(main, SCORES)},
        {name: column for column, name in enumerate(details, setup.lines_at)},
    )


class RowWriter:
    """`labels` has the columns that tell each setup's rows from the others'."""

    def __init__(
        self, setups: Sequence[Setup], labels: Sequence[Mapping[str, object]], *, as_json: bool
    ) -> None:
        self._labels, self._as_json = [{"playspec": FORMAT, **each} for each in labels], as_json
        self._copied = [_copied_columns(setup) for setup in setups]
        seats = max((setup.seats for setup in setups), key=len)
        names = chain(
            self._labels[0],
            ["game_number", "seed", "moves"],
            ["time"] * any(setup.is_timed for setup in setups),
            (f"{seat}_{what}" for what in ("won", "score", "moves") for seat in seats),
            *(main for main, _ in self._copied),
            (f"{seat}_bot" for seat in seats),
            ["ending", "fault"],
            *(details for _, details in self._copied),
        )
        self._names = list(dict.fromkeys(names))

    def header(self) -> str:
        return "" if self._as_json else self._written([self._names])

    def text(self, batches: Sequence[Batch]) -> str:
        """In the order of the games, and for one game in the order of the setups."""
        each_setup = (self._rows(index, batch) for index, batch in enumerate(batches))
        return self._written(chain.from_iterable(zip(*each_setup, strict=True)))

    def _rows(self, index: int, batch: Batch) -> Iterable[Sequence[object]]:
        setup, labels = batch.setup, {k: self._cell(v) for k, v in self._labels[index].items()}
        main, details = self._copied[index]
        copied = {"seed": SEED, "moves": MOVES, "time": TIME} | main | details
        columns: dict[str, Iterable[object]] = {k: batch.column(at) for k, at in copied.items()}
        columns |= {name: repeat(value) for name, value in labels.items()}
        columns["game_number"], winners = batch.finished, batch.column(WINNERS)
        bots = [
            {f"{s}_bot": self._cell(bot) for s, bot in zip(setup.seats, seating, strict=True)}
            for seating in map(setup.seating, range(setup.rotations))
        ]
        seatings = [bots[number % setup.rotations] for number in batch.finished]
        for seat, name in enumerate(setup.seats):
            columns[f"{name}_won"] = [mask >> seat & 1 for mask in winners]
        columns |= {name: [each[name] for each in seatings] for name in bots[0]}
        sites = batch.column(setup.ending_at)
        endings = {site: self._cell(setup.ending(site)) for site in set(sites)}
        columns["ending"] = map(endings.get, sites)
        rows = zip(*(columns.get(name, repeat(None)) for name in self._names), strict=False)

        def faulted(number: int) -> list[object]:
            cells = {"game_number": number, "seed": game_seed(batch.seed, number)} | labels
            cells |= bots[number % setup.rotations]
            cells["fault"] = self._cell(batch.faults[number].partition("\n")[0])
            return [cells.get(name) for name in self._names]

        return (faulted(n) if n in batch.faults else next(rows) for n in batch.numbers)

    def _cell(self, value: object) -> object:
        return value if self._as_json else as_text(value)

    def _written(self, rows: Iterable[Sequence[object]]) -> str:
        return table_text(self._names, rows, as_json=self._as_json)
