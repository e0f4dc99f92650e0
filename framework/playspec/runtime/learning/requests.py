"""What `enter` can be asked to do. Most take a viewer first."""

# A DIGEST is of the view and, unless its second argument is 1, of the number of moves.
# NEWS gives a digest of the view if anything has turned up since the last NOTE, and otherwise 0.
NOTE, NEWS, DIGEST, OBSERVE, REBASE, VALUE, PLAN = range(7)
PLAY_ON, PLAY_OUT, PLAY_GAMES, RUN_LANES = range(7, 11)
