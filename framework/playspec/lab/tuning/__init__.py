"""Searches for the figures that meet a designer's aims."""
