"""A checked game as plain, immutable data. It is all that the upper layers know of a spec."""
