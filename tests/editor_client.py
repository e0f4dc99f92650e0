"""An editor, as far as the language server can tell: pygls's own client, over stdio."""

import asyncio
import sys
from pathlib import Path

from lsprotocol import types as lsp
from pygls.lsp.client import LanguageClient
from pygls.uris import to_fs_path

PATIENCE = 60


class Editor:
    def __init__(self, *arguments):
        self._loop, self._client = asyncio.new_event_loop(), LanguageClient("tests", "1")
        self.texts, self.marks, self._checked, self._version = {}, {}, {}, 0

        @self._client.feature(lsp.TEXT_DOCUMENT_PUBLISH_DIAGNOSTICS)
        def take(params):
            self.marks[params.uri], self._checked[params.uri] = params.diagnostics, params.version

        self._wait(self._client.start_io(sys.executable, "-m", "playspec", "lsp", *arguments))
        self._wait(self._client.initialize_async(lsp.InitializeParams(lsp.ClientCapabilities())))
        self._client.initialized(lsp.InitializedParams())

    def _wait(self, work):
        return self._loop.run_until_complete(asyncio.wait_for(work, PATIENCE))

    def until(self, holds):
        async def poll():
            while not holds():
                await asyncio.sleep(0.002)

        self._wait(poll())

    def type(self, file, text=None):
        """Gives the diagnostics for this text, which is not saved."""
        uri, self._version = uri_of(file), self._version + 1
        text = Path(file).read_text(encoding="utf-8") if text is None else text
        if uri in self.texts:
            document = lsp.VersionedTextDocumentIdentifier(self._version, uri)
            change = lsp.TextDocumentContentChangeWholeDocument(text)
            message = lsp.DidChangeTextDocumentParams(document, [change])
            send = self._client.text_document_did_change
        else:
            item = lsp.TextDocumentItem(uri, "yaml", self._version, text)
            message, send = lsp.DidOpenTextDocumentParams(item), self._client.text_document_did_open
        self.texts[uri] = text
        self._wait(_called(send, message))
        self.until(lambda: self._checked.get(uri) == self._version)
        return self.marks[uri]

    def at(self, file, words, inside=0):
        """So many letters into the first place where these words stand."""
        if uri_of(file) not in self.texts:
            self.type(file)
        text = self.texts[uri_of(file)]
        before = text[: text.index(words) + inside]
        units = len(before.rpartition("\n")[2].encode("utf-16-le")) // 2
        position = lsp.Position(before.count("\n"), units)
        return {"text_document": lsp.TextDocumentIdentifier(uri_of(file)), "position": position}

    def ask(self, method, params):
        return self._wait(getattr(self._client, f"text_document_{method}_async")(params))

    def close_all(self):
        for uri in self.texts:
            params = lsp.DidCloseTextDocumentParams(lsp.TextDocumentIdentifier(uri))
            self._wait(_called(self._client.text_document_did_close, params))
        self.texts = {}

    def quit(self):
        self._wait(self._client.shutdown_async(None))
        self._wait(_called(self._client.exit, None))
        self._wait(self._client.stop())
        self._loop.close()


async def _called(send, params):
    send(params)


def uri_of(file):
    return file if str(file).startswith("untitled:") else Path(file).resolve().as_uri()


def path_of(uri):
    return Path(to_fs_path(uri))
