"""A checked game: its kinds, fields, boards and rules."""
