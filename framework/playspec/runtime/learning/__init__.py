"""Reads a state as numbers, values it with a network, and plans turns by that value.

It is compiled once for all games, and reaches each through its `enter`, as the search does.
"""
