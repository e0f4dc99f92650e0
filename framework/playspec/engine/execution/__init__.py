"""Runs a compiled game: its builds, its memory, and its numbers by name."""
