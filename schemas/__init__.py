"""The JSON Schemas of games, mods, scenarios and records."""
