"""What the players' rulebook and the author's reference say alike."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence

from playspec.authoring.describing.document import Entry
from playspec.engine.blueprint import as_code
from playspec.engine.naming import seat_name, title_of
from playspec.model.components import Deck, Field, Item, Kind
from playspec.model.game import Model
from playspec.model.prose import sentences, spoken

SHARED_POINTS = "Team-mates add up their points, and win together."


def declared_kinds(model: Model) -> list[Kind]:
    return [model.kinds[each.name] for each in model.names if each.topic == "component"]


def stand_ins(model: Model) -> dict[str, str]:
    parts = {"rules": model.stand_ins} | {k.name: k.stand_ins for k in declared_kinds(model)}
    return {name: text for name, text in parts.items() if text}


def document_of(model: Model, name: str, text: str, sections: list[Entry]) -> Entry:
    """Without the sections that are empty."""
    players = " to ".join(map(str, sorted({model.seat_range[0], model.seat_range[-1]})))
    title = f"{title_of(name, model.mods)}, for {players} player{'s' * (players != '1')}"
    figures = f"Figures are for {model.seats} playing." * (len(model.seat_range) > 1)
    return Entry(title, sentences(text, figures), inner=[s for s in sections if s.inner or s.text])


def fixed_teams(model: Model) -> str:
    teams = [" and ".join(map(seat_name, each)) for each in model.scoring.fixed_teams]
    return f"{', against '.join(teams)}." * bool(teams)


def last_standing(model: Model) -> str:
    scoring = model.scoring
    return f"The last {'team' if scoring.teams else 'player'} left wins." * scoring.last_standing


def titles(model: Model) -> Iterator[Entry]:
    if earned := model.scoring.titles:
        yield Entry("Titles", rows=[["from", "title"], *([str(n), t] for n, t in earned)])


def cards_of(deck: Deck) -> str:
    return "; ".join(f"{count} {label}" for label, count in deck.cards) + "."


# Tables of items, which are built column by column


def copies_column(items: Sequence[Item]) -> list[str]:
    return [str(item.copies) for item in items] * any(item.copies != 1 for item in items)


def data_column(model: Model, field: Field, items: Sequence[Item]) -> list[str]:
    return [cell(model.figure(field, item.word, as_written=True)) for item in items]


def add_notes(columns: dict[str, list[str]], notes: Sequence[Mapping[str, str]]) -> None:
    """Each item's, by heading. One that is taken gets a space after it."""
    for heading in dict.fromkeys(heading for each in notes for heading in each):
        cells = [" ".join(each.get(heading, "").split()) for each in notes]
        columns[heading + " " * (heading in (*columns, "text"))] = cells


def add_table(entry: Entry, columns: Mapping[str, list[str]]) -> bool:
    """Without the columns that say nothing. Gives whether there was more to say than the names."""
    kept = [[name, *cells] for name, cells in columns.items() if any(cells)]
    if len(kept) < 2:
        return False
    entry.rows = [list(row) for row in zip(*kept, strict=True)]
    return True


def cell(value: object) -> str:
    if isinstance(value, dict):
        return ", ".join(f"{spoken(key)} {cell(each)}" for key, each in value.items() if each)
    if isinstance(value, list):
        return " ".join(map(as_code, value))
    return "" if value is None or value is False else "yes" if value is True else str(value)
