"""What `show` prints: the rulebook, the merged spec, and what a mod can attach to."""
