"""Makes the model of a checked game. `game.build_model` is the way in."""
