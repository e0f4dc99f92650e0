"""Packs: a game or a mod in one file, and those that the user has installed."""
