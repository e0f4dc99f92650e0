"""The games that ship with Playspec, one folder each."""
