"""The language server: what an editor is told of a game's files."""
