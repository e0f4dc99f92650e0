"""Samples: games that could have happened, as far as one seat can tell."""
