"""What `new` writes, as the real yaml-language-server sees it. `make test` installs that."""

import json
import subprocess
import threading

import pytest

from helpers import ROOT

SERVER = ROOT / "node_modules/.bin/yaml-language-server"


class Editor:
    """Just enough of the Language Server Protocol."""

    def __init__(self, process, folder):
        self._process, self._folder, self._requests = process, folder, 0
        self._settings = {"validate": True, "hover": True, "completion": True}
        self._settings |= {
            "schemaStore": {"enable": False},
            "kubernetesCRDStore": {"enable": False},
        }
        saved = json.loads((folder / ".vscode/settings.json").read_text())
        self._settings["schemas"] = saved["yaml.schemas"]
        self._is_configured = False
        root = {"uri": folder.as_uri(), "name": folder.name}
        abilities = {"workspace": {"configuration": True}}
        self._ask(
            "initialize", rootUri=root["uri"], workspaceFolders=[root], capabilities=abilities
        )
        self._send(method="initialized", params={})
        self._wait(lambda _: self._is_configured)

    def open(self, name, text=None):
        """The file's errors, each as its line and message."""
        self._file = {"uri": (self._folder / name).as_uri()}
        text = (self._folder / name).read_text(encoding="utf-8") if text is None else text
        self._lines = text.splitlines()
        opened = self._file | {"languageId": "yaml", "version": 1, "text": text}
        self._send(method="textDocument/didOpen", params={"textDocument": opened})
        told = self._wait(lambda m: "diagnostics" in m.get("params", {}) and self._is_about(m))
        found = told["params"]["diagnostics"]
        return [(self._lines[each["range"]["start"]["line"]], each["message"]) for each in found]

    def at(self, request, line):
        """Asks at the end of the first line that starts like this."""
        number = next(n for n, each in enumerate(self._lines) if each.startswith(line))
        position = {"line": number, "character": len(line)}
        return self._ask(f"textDocument/{request}", textDocument=self._file, position=position)

    def _is_about(self, message):
        return message["params"]["uri"] == self._file["uri"]

    def _ask(self, method, **params):
        self._requests += 1
        self._send(id=self._requests, method=method, params=params)
        return self._wait(lambda m: m.get("id") == self._requests and "method" not in m)["result"]

    def _send(self, **message):
        body = json.dumps({"jsonrpc": "2.0", **message}).encode()
        self._process.stdin.write(b"Content-Length: %d\r\n\r\n%b" % (len(body), body))
        self._process.stdin.flush()

    def _wait(self, is_wanted):
        while True:
            header = self._process.stdout.readline()
            assert header, "The server has stopped."
            self._process.stdout.readline()
            message = json.loads(self._process.stdout.read(int(header.split(b":")[1])))
            if message.get("method") == "workspace/configuration":
                items = message["params"]["items"]
                answer = [self._settings if each["section"] == "yaml" else {} for each in items]
                self._send(id=message["id"], result=answer)
                self._is_configured = True
            elif "method" in message and "id" in message:
                self._send(id=message["id"], result=None)
            if is_wanted(message):
                return message


@pytest.fixture
def editor(write, cli, tmp_path):
    """Has a folder open that was made elsewhere, and moved."""
    cli("new", "duel")
    cli("new", "extra", "--mod-of", "duel")
    cli("new", "copy", "--from", "carson-city")
    folder = (tmp_path / "duel").rename(tmp_path / "shared with é")
    (tmp_path / "copy").rename(folder / "copy")
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    with subprocess.Popen([SERVER, "--stdio"], **pipes) as process:
        watchdog = threading.Timer(120, process.kill)
        watchdog.start()
        try:
            yield Editor(process, folder)
        finally:
            watchdog.cancel()
            process.kill()


def test_an_editor_gives_errors_hover_text_and_completion(editor, tmp_path):
    folder = tmp_path / "shared with é"
    for name in ("scenarios/rules.yaml", "scenarios/extra.yaml", "mods/extra.yaml", "game.yaml"):
        assert editor.open(name) == []
    assert "phase" in editor.at("hover", "    in")["contents"]["value"]

    # These names match no setting, so only their first lines can say what they are.
    game = (folder / "game.yaml").read_text()
    ((line, message),) = editor.open("typo.yaml", game.replace("repeat:", "repaet:"))
    assert (line.strip(), "repaet" in message) == ("repaet: hand_size", True)
    editor.open("half.yaml", game.replace("repeat: hand_size", "un"))
    assert "until" in [each["label"] for each in editor.at("completion", "    un")["items"]]
    mod = (folder / "mods/extra.yaml").read_text()
    assert "befor" in editor.open("other/mod.yaml", mod.replace("before:", "befor:"))[0][1]
    story = (folder / "copy/scenarios/duels.yaml").read_text() + "mvoe: 1\n"
    second = "---\nplayspec: 1\nscenario: Another\nsteps: [{mvoe: p1 pass}]\n"
    assert ["mvoe" in text for _, text in editor.open("other/last.yaml", story)] == [True]

    # A file that is added later, with no first line.
    assert "mvoe" in editor.open("scenarios/later.yaml", second)[0][1]

    for name in ("game.yaml", "cowboys.yaml", "mods/river.yaml", "scenarios/duels.yaml"):
        assert editor.open(f"copy/{name}") == []
