"""show."""

from __future__ import annotations

from enum import StrEnum
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from playspec.cli.options import GameOptions, Json
from playspec.cli.output import json_text, line_width, printable, say, say_json, warn_of
from playspec.engine.blueprint import Blueprint
from playspec.engine.naming import identity_of, mods_in_words, title_of
from playspec.errors import UsageError
from playspec.files import written_whole

if TYPE_CHECKING:
    from playspec.authoring.describing.document import Entry


class Form(StrEnum):
    text = "text"
    markdown = "markdown"
    html = "html"


_FORMS = {".txt": Form.text, ".md": Form.markdown, ".html": Form.html}
_WIDEST = 100  # columns of text


def show(
    chosen: GameOptions,
    resolved: Annotated[
        bool, typer.Option("--resolved", help="The merged spec, with where each part came from.")
    ] = False,
    hooks: Annotated[
        bool, typer.Option("--hooks", help="All that a mod can attach to, with its arguments.")
    ] = False,
    code: Annotated[
        bool, typer.Option("--code", help="Every part, with its types and its code.")
    ] = False,
    changes: Annotated[
        bool, typer.Option("--changes", help="Only what the mods change, in words.")
    ] = False,
    form: Annotated[
        Form | None, typer.Option("--format", help="The default is text, or follows --out.")
    ] = None,
    out: Annotated[Path | None, typer.Option(metavar="FILE", help="Write to this file.")] = None,
    stage: Annotated[str | None, typer.Option(hidden=True)] = None,
    as_json: Json = False,
) -> None:
    """Print a game's rulebook, its merged spec, or its hooks."""
    from playspec.authoring.describing.resolved_spec import resolved_data, resolved_text

    if resolved + hooks + code + changes > 1:
        raise UsageError("Give only one of --resolved, --hooks, --code and --changes.")
    if changes and not chosen.mods:
        raise UsageError("--changes tells what mods change. Give one with --mod.")
    if form and (resolved or as_json):
        raise UsageError(f"--format cannot go with {'--json' if as_json else '--resolved'}.")
    if stage is not None:
        if resolved or hooks or code or changes or form or out or as_json:
            raise UsageError("--stage goes only with the flags that choose the game.")
        return say(chosen.blueprint().stage(stage).removesuffix("\n"))
    blueprint = chosen.blueprint()
    if resolved and blueprint.parameters:
        blueprint.model  # noqa: B018 - checks them. Otherwise a broken spec is shown too.
    warn_of([] if resolved else blueprint.warnings)
    if as_json:
        data = (
            resolved_data(blueprint) if resolved else _data(chosen.game, blueprint, hooks, changes)
        )
        if out is None:
            return say_json(data)
        text = json_text(data)
    elif resolved:
        text = resolved_text(blueprint)
    else:
        document = (
            _of_changes(blueprint)
            if changes
            else _document(chosen.game, blueprint, hooks=hooks, code=code)
        )
        text = _in_form(document, form or _form_of(out))
    if out is None:
        return say(text.removesuffix("\n"))
    blueprint.refuse_as_output(out)
    with written_whole(out) as file:
        file.write(printable(text))
    say(f"Wrote {out}")


def _form_of(out: Path | None) -> Form:
    if out and out.suffix.lower() not in _FORMS:
        raise UsageError(f"Give --format, or end {out} in one of {', '.join(_FORMS)}.")
    return _FORMS[out.suffix.lower()] if out else Form.text


def _data(game: str, blueprint: Blueprint, hooks: bool, changes: bool) -> dict[str, Any]:
    from playspec.authoring.describing.attachment_points import hooks_data
    from playspec.authoring.describing.outline import outline

    if changes:
        return identity_of(blueprint) | {"changes": _changes(blueprint)}
    return hooks_data(blueprint) if hooks else outline(blueprint, game)


def _changes(blueprint: Blueprint) -> list[str]:
    from playspec.authoring.describing.changes import changes

    return changes(blueprint.without_mods().model, blueprint.model)


def _of_changes(blueprint: Blueprint) -> Entry:
    from playspec.authoring.describing.document import Entry

    mods = [
        Entry(name, blueprint.model.prose(text)) for name, text in mods_in_words(blueprint).items()
    ]
    found = Entry("What changes", inner=[*map(Entry, _changes(blueprint))])
    title = title_of(blueprint.model.name, blueprint.model.mods)
    return Entry(title, inner=[Entry("Mods in use", inner=mods), found])


def _document(game: str, blueprint: Blueprint, *, hooks: bool, code: bool) -> Entry:
    from playspec.authoring.describing.attachment_points import hooks_document
    from playspec.authoring.describing.outline import mod_texts
    from playspec.authoring.describing.reference import reference
    from playspec.authoring.describing.rulebook import rulebook

    model, write = blueprint.model, reference if code else rulebook
    return hooks_document(model) if hooks else write(model, mod_texts(blueprint, game))


def _in_form(document: Entry, form: Form) -> str:
    from playspec.authoring.describing.document import as_html, as_markdown, as_text

    if form == Form.text:
        return as_text(document, min(line_width(), _WIDEST))
    return as_html(document) if form == Form.html else as_markdown(document)
