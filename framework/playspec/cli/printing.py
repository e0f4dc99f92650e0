"""print."""

from __future__ import annotations

from contextlib import suppress
from dataclasses import replace
from enum import StrEnum
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from playspec.cli.options import GameOptions
from playspec.cli.output import complain, outlasting_the_reader, say, say_wrapped, warn_of
from playspec.engine.blueprint import Blueprint
from playspec.engine.game import blueprint_of
from playspec.engine.naming import counted, mods_in_words
from playspec.engine.records import Record
from playspec.errors import UsageError
from playspec.extras import require_extra
from playspec.files import written_whole
from playspec.packs.label import is_pack
from playspec.progress import working

if TYPE_CHECKING:
    from playspec.table.paper.kit import Kit

_MOST_NAMED = 8


class Paper(StrEnum):
    a4 = "a4"
    letter = "letter"


@outlasting_the_reader()
def print_game(
    chosen: GameOptions,
    out: Annotated[
        Path | None,
        typer.Option(metavar="FILE", help="A .pdf for paper, or a .png for a virtual tabletop."),
    ] = None,
    paper: Annotated[
        Paper, typer.Option(case_sensitive=False, help="The size of the pages.")
    ] = Paper.a4,
    save_ink: Annotated[
        bool, typer.Option("--save-ink", help="Colour only the rims, and fade the pictures.")
    ] = False,
    no_backs: Annotated[
        bool, typer.Option("--no-backs", help="For a printer that prints on one side.")
    ] = False,
    font: Annotated[
        list[str] | None,
        typer.Option(
            "--font", metavar="FONT", help="An installed font's name, or a file. Repeatable."
        ),
    ] = None,
    changed_since: Annotated[
        Path | None,
        typer.Option(metavar="FILE", help="Only what differs from this record or pack."),
    ] = None,
) -> None:
    """Lay out the cards, tokens, boards and rulebook, to print and cut out."""
    require_extra("print", "Printing", "fpdf", "matplotlib", "pypdfium2", "resvg_py", "uharfbuzz")
    from playspec.authoring.describing.rulebook import untold
    from playspec.table.paper.printing import Press

    if out and out.suffix.lower() not in (".pdf", ".png"):
        raise UsageError(f"The name of what is printed ends in .pdf or .png, unlike {out}.")
    blueprint = chosen.blueprint()
    kit = _kit(blueprint)
    warn_of(blueprint.warnings)
    if changed_since:
        old = _earlier_kit(changed_since, chosen, blueprint)
        if gone := [f"{count} of {face.name}" for face, count in kit.surplus(old)]:
            say_wrapped(f"Take out of the old box: {'; '.join(gone)}.", 0)
        kit = kit.since(old)
        if not (kit.stacks or kit.maps or kit.rulebook or kit.has_pad):
            return say(
                f"Nothing to print: no piece, board or rule has changed since {changed_since}."
            )
    out, press = (
        out or Path(f"{blueprint.spec.name}.pdf"),
        Press(kit, font or (), saves_ink=save_ink),
    )
    with working("Drawing the pages"):
        is_pdf = out.suffix.lower() == ".pdf"
        made = (
            [press.pdf(out, paper, with_backs=not no_backs)]
            if is_pdf
            else [*press.deck_sheets(out)]
        )
    if not made:
        raise UsageError(f"There are no cards or tiles to put in {out}. A .pdf has the rest.")
    _refuse_own_pictures([each.path for each in made], kit)
    for each in made:
        with written_whole(each.path, binary=True) as file:
            file.write(each.data)
        say_wrapped(f"Wrote {each.path}: {each.about}", 0)
    if is_pdf and kit.rulebook and (names := untold(blueprint.model)):
        some = ", ".join(names[:_MOST_NAMED] + ["..."] * (len(names) > _MOST_NAMED))
        say_wrapped(f"For the rulebook to explain them, give these a 'text': {some}", 0)
    if problems := [*press.problems(blueprint.files)]:
        complain("".join(f"\n{each}\n" for each in problems))
        complain(f"{counted(len(problems), 'thing')} could not be printed whole, and so marked.")
        raise typer.Exit(1)


def _kit(blueprint: Blueprint, *, has_files: bool = True) -> Kit:
    from playspec.authoring.describing.rulebook import rulebook
    from playspec.authoring.testing.validation import at_each_count
    from playspec.table.paper.kit import Kit

    counts = at_each_count(blueprint)
    counts[-1].check_layout()
    return Kit.of(counts, rulebook(counts[-1].model, mods_in_words(blueprint)), has_files=has_files)


def _earlier_kit(file: Path, chosen: GameOptions, now: Blueprint) -> Kit:
    """For as many players as now."""
    if is_pack(file):
        from playspec.packs.archive import opened

        label = opened(file)[0].label
        others = [each for each in chosen.mods or () if Path(each).stem != label.name]
        then = (
            replace(chosen, mods=[*others, str(file)])
            if label.extends
            else GameOptions(str(file), chosen.players, plugins=chosen.plugins)
        )
        blueprint = then.blueprint()
    else:
        blueprint = replace(blueprint_of(Record(file, now.available).game), players=now.players)
    if blueprint.spec.name != now.spec.name:
        raise UsageError(f"{file} is of {blueprint.spec.name}, and not of {now.spec.name}.")
    return _kit(blueprint, has_files=is_pack(file))


def _refuse_own_pictures(paths: list[Path], kit: Kit) -> None:
    from playspec.engine.artwork import Unusable, locate, wanted_by

    for wanted in wanted_by(kit.box.model):
        with suppress(Unusable):
            if (own := locate(wanted.file, kit.folders)) in map(Path.resolve, paths):
                raise UsageError(f"{own} is one of the game's own pictures. Write to another.")
