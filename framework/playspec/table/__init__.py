"""The terminal and browser tables, drawn from the spec and a seat's view."""
