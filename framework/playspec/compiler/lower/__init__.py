"""Lowers plain rules to the IR. Its modules call each other, as the language nests."""
