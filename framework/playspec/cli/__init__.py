"""The `playspec` command."""

from playspec.cli.app import main

__all__ = ["main"]
