"""Scenarios, the checks that every game must pass, and simulation."""
