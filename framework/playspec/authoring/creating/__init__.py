"""Makes a designer's files: new games and mods, scenarios, and editors' settings."""
