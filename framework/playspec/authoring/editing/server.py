"""Speaks the Language Server Protocol. The checking is done in one thread beside it."""

from __future__ import annotations

import asyncio
import re
import sys
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import redirect_stdout
from functools import partial
from importlib.metadata import version
from typing import TypeVar

from lsprotocol import types as lsp
from pygls.exceptions import JsonRpcException
from pygls.lsp.server import LanguageServer

from playspec.authoring.editing.completion import completions
from playspec.authoring.editing.desk import Desk
from playspec.authoring.editing.places import place_of
from playspec.authoring.editing.renaming import Uses
from playspec.errors import PlayspecError, UsageError
from playspec.hooks.registry import Plugins

_T = TypeVar("_T")
_PAUSE = 0.04  # seconds, in which a further key makes a check needless
_ICONS = {
    "parameter": lsp.CompletionItemKind.Constant,
    "component": lsp.CompletionItemKind.Class,
    "field": lsp.CompletionItemKind.Field,
    "item": lsp.CompletionItemKind.EnumMember,
    "local": lsp.CompletionItemKind.Variable,
    "word": lsp.CompletionItemKind.Keyword,
}


class Server(LanguageServer):
    def __init__(self, plugins: Plugins) -> None:
        super().__init__("playspec", version("playspec"), lsp.TextDocumentSyncKind.Full)
        self._plugins, self._worker = plugins, ThreadPoolExecutor(1)
        self._desk: Desk | None = None
        self._marked: set[str] = set()

    async def answer(self, work: Callable[[Desk], _T]) -> _T:
        if self._desk is None:
            self._desk = Desk(self.workspace, self._plugins)
        try:
            return await asyncio.get_running_loop().run_in_executor(self._worker, work, self._desk)
        except PlayspecError as error:
            raise JsonRpcException(str(error), lsp.LSPErrorCodes.RequestFailed) from None

    async def check(self, latest: str = "") -> None:
        """The file that changed comes first, and then the others, which it may have broken."""
        desk = self._desk = Desk(self.workspace, self._plugins, latest)
        await asyncio.sleep(_PAUSE)
        found: dict[str, list[lsp.Diagnostic]] = {}
        for uri in desk.uris:
            if self._desk is not desk:
                return
            for other, marks in (await self.answer(partial(Desk.diagnostics, uri=uri))).items():
                known = found.get(other)
                found[other] = [*(known or ()), *(m for m in marks if m not in (known or ()))]
                if self._desk is desk and found[other] != known:
                    self._publish(other, found[other])
        for uri in self._marked - found.keys() if self._desk is desk else ():
            self._publish(uri, [])

    def _publish(self, uri: str, marks: list[lsp.Diagnostic]) -> None:
        (self._marked.add if marks else self._marked.discard)(uri)
        document = self.workspace.text_documents.get(uri)
        self.text_document_publish_diagnostics(
            lsp.PublishDiagnosticsParams(uri, marks, document.version if document else None)
        )


async def _changed(ls: Server, params: lsp.DidChangeTextDocumentParams) -> None:
    await ls.check(params.text_document.uri)


async def _changed_on_disk(ls: Server, _: lsp.DidChangeWatchedFilesParams) -> None:
    await ls.check()


async def _ask_to_watch(ls: Server, _: lsp.InitializedParams) -> None:
    """So that a sheet that is saved from a spreadsheet is checked too."""
    workspace = ls.client_capabilities.workspace
    if workspace and (files := workspace.did_change_watched_files) and files.dynamic_registration:
        watcher = lsp.FileSystemWatcher("**/*.{yaml,csv,tsv,xlsx,txt}")
        options = lsp.DidChangeWatchedFilesRegistrationOptions([watcher])
        watching = lsp.Registration("files", lsp.WORKSPACE_DID_CHANGE_WATCHED_FILES, options)
        await ls.client_register_capability_async(lsp.RegistrationParams([watching]))


def _complete(desk: Desk, params: lsp.CompletionParams) -> list[lsp.CompletionItem]:
    cursor = desk.cursor(params.text_document.uri, params.position)
    if not (subject := desk.subject(cursor.path)):
        return []
    offers = completions(subject, desk.texts, desk.plugins, desk.lines(cursor.path), cursor)
    return [
        lsp.CompletionItem(
            each.word,
            kind=_ICONS.get(each.topic, lsp.CompletionItemKind.Function),
            detail=each.symbol.signature if each.symbol else None,
            documentation=each.symbol.text if each.symbol else None,
            sort_text=f"{number:06}",
        )
        for number, each in enumerate(offers)
    ]


def _hover(desk: Desk, params: lsp.HoverParams) -> lsp.Hover | None:
    """As plain text, since a card's words are no Markdown."""
    symbols = desk.symbols(desk.cursor(params.text_document.uri, params.position))[:8]
    text = "\n\n".join(f"{each.signature}\n{each.text}".strip() for each in symbols)
    return lsp.Hover(lsp.MarkupContent(lsp.MarkupKind.PlainText, text)) if text else None


def _definition(
    desk: Desk, params: lsp.DefinitionParams | lsp.ReferenceParams
) -> list[lsp.Location]:
    symbols = desk.symbols(desk.cursor(params.text_document.uri, params.position))
    places = dict.fromkeys(
        place_of(e.where) for e in symbols if e.where and not e.where.source.sheet
    )
    return [*map(desk.location, places)]


def _uses(desk: Desk, uri: str, position: lsp.Position, new: str = "") -> Uses | None:
    cursor = desk.cursor(uri, position)
    symbols, analysis = desk.symbols(cursor), desk.analysis(cursor.path)
    return (
        Uses(symbols[0], analysis, desk.texts, desk.plugins, new) if analysis and symbols else None
    )


def _references(desk: Desk, params: lsp.ReferenceParams) -> list[lsp.Location]:
    uses = _uses(desk, params.text_document.uri, params.position)
    declared = [] if params.context.include_declaration else _definition(desk, params)
    found = (desk.location(each) for each in (uses.places if uses else ()))
    return [
        each for each in found if each not in declared and not re.search(r"(?i)\.xlsx$", each.uri)
    ]


def _rename(desk: Desk, params: lsp.RenameParams) -> lsp.WorkspaceEdit:
    cursor = desk.cursor(params.text_document.uri, params.position)
    uses = _uses(desk, params.text_document.uri, params.position, params.new_name)
    if not uses or desk.symbols(cursor)[1:]:
        raise UsageError("This is not one name of the game's own. Rename it where it is declared.")
    changes: dict[str, list[lsp.TextEdit]] = {}
    for each in map(desk.location, uses.renamed(params.new_name)):
        changes.setdefault(each.uri, []).append(lsp.TextEdit(each.range, params.new_name))
    return lsp.WorkspaceEdit(changes)


def _answering(work: Callable[[Desk, _T], object]) -> Callable[[Server, _T], object]:
    async def handle(ls: Server, params: _T) -> object:
        return await ls.answer(lambda desk: work(desk, params))

    return handle


def serve(plugins: Callable[[], Plugins]) -> None:
    """What a plugin prints goes to stderr, even as it loads, or the editor would misread it."""
    out = sys.stdout.buffer
    with redirect_stdout(sys.stderr):
        server = Server(plugins())
        for event in ("Open", "Change", "Save", "Close"):
            server.feature(f"textDocument/did{event}")(_changed)
        server.feature(lsp.WORKSPACE_DID_CHANGE_WATCHED_FILES)(_changed_on_disk)
        server.feature(lsp.INITIALIZED)(_ask_to_watch)
        options = lsp.CompletionOptions(trigger_characters=["."])
        server.feature(lsp.TEXT_DOCUMENT_COMPLETION, options)(_answering(_complete))
        server.feature(lsp.TEXT_DOCUMENT_HOVER)(_answering(_hover))
        server.feature(lsp.TEXT_DOCUMENT_DEFINITION)(_answering(_definition))
        server.feature(lsp.TEXT_DOCUMENT_REFERENCES)(_answering(_references))
        server.feature(lsp.TEXT_DOCUMENT_RENAME)(_answering(_rename))
        server.start_io(sys.stdin.buffer, out)
