"""A rule-of-thumb player for Five Tribes."""
