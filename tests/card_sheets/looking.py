"""What a sheet was read as, without compiling it to machine code."""

from playspec.engine.blueprint import Blueprint


def deck(game="demo", kind="Card"):
    """Each piece by its name as written."""
    (info,) = (each for each in Blueprint.find(game).description.kinds if each.name == kind)
    return [info.labels[face - 1] for face in info.faces[info.first_piece :]]


def warnings_of(game="demo"):
    return [each.message for each in Blueprint.find(game).warnings]
