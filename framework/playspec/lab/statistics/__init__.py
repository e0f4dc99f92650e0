"""Turns a simulation's sums into figures, intervals and findings."""
