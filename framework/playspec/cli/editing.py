"""lsp."""

from __future__ import annotations

from typing import Annotated

import typer

from playspec.cli.options import PluginNames
from playspec.extras import require_extra
from playspec.hooks.registry import Plugins


def lsp(
    plugin: PluginNames = None,
    stdio: Annotated[bool, typer.Option("--stdio", hidden=True)] = True,  # which some editors add
) -> None:
    """Serve an editor with errors, completion and renaming, on stdin and stdout."""
    require_extra("editor", "The language server", "pygls")
    from playspec.authoring.editing.server import serve

    serve(lambda: Plugins(plugin or ()))
