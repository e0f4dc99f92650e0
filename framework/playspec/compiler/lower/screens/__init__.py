"""Settles a test for most pieces at once, so that only the doubtful ones are tested alone."""
