"""The bot named `expert`: it plans whole turns, by a value that it learns in self-play."""
