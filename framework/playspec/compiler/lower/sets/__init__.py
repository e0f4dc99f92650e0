"""Lowers collections to bit sets."""
