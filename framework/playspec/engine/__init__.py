"""Runs compiled games: the native bridge, the cache, and Game, State and Seat."""
