"""Turns a checked game into code. `program` runs the passes, and is all that others import."""
