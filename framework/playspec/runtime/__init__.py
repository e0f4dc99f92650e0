"""What every game needs at run time, in the subset of Python that `compiler.subset` translates.

The same functions run as plain Python on a `Machine`, which is how tests and scenarios use them.
Players count from 1 here, and a set of players is a mask with bit `player` set.
"""
