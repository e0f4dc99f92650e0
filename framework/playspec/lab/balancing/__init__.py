"""What each item of a kind is worth, by experiment."""
