"""Reads YAML, finds games and mods, validates and merges them, and keeps every position."""
