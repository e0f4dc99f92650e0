"""Points editors at the schemas, through yaml-language-server.

A folder carries its own copy of them, named by relative paths, so it can be moved or shared.
"""

from __future__ import annotations

import json
from importlib import resources
from pathlib import Path

SCHEMAS = ".schemas"
MODELINE = "# yaml-language-server: $schema="
_EXTENSION = "redhat.vscode-yaml"

# For files that are added later, without the first line.
_SETTINGS = {
    "yaml.schemas": {
        f"./{SCHEMAS}/game.schema.json": "game.yaml",
        f"./{SCHEMAS}/mod.schema.json": "mods/*.yaml",
        f"./{SCHEMAS}/scenario.schema.json": "scenarios/*.yaml",
    }
}


def editor_files() -> dict[str, bytes]:
    """By their paths within a game's folder."""
    files = {
        f"{SCHEMAS}/{file.name}": file.read_bytes()
        for file in resources.files("playspec_schemas").iterdir()
        if file.name.endswith(".json") and not file.name.startswith("record")
    }
    for name, data in ("settings", _SETTINGS), ("extensions", {"recommendations": [_EXTENSION]}):
        files[f".vscode/{name}.json"] = f"{json.dumps(data, indent=2)}\n".encode()
    return files


def modeline(schema: str, depth: int) -> str:
    """For a file that lies this many folders below the game's."""
    return f"{MODELINE}{'../' * depth}{SCHEMAS}/{schema}.schema.json"


def schema_line(path: Path, schema: str) -> list[str]:
    """The first line for a new file, if its folder or the one above has the schemas."""
    folders = list(path.resolve().parents)[:2]
    return [modeline(schema, n) for n, each in enumerate(folders) if (each / SCHEMAS).is_dir()][:1]
