"""What a sheet was read as, without compiling it to machine code."""

from playspec.engine.blueprint import Blueprint


def deck(game="demo", kind="Card"):
    """Each piece by its name as written."""
    found = Blueprint.find(game).model.kinds[kind]
    return [found.item(piece).label for piece in found.pieces]


def warnings_of(game="demo"):
    return [each.message for each in Blueprint.find(game).warnings]
