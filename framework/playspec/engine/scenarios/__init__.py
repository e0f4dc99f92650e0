"""Steers a game from outside, as a scenario does."""
