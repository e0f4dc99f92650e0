"""Works out what a seat may know of a state and of its events."""
