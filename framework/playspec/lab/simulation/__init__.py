"""Plays many games, on threads or on Dask, and adds up what happened."""
