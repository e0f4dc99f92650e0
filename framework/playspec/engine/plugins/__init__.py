"""Calls between running rules and plugins' Python."""
