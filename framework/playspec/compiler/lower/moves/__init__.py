"""Lowers questions and their moves: numbering, listing, picking and reading them back."""
