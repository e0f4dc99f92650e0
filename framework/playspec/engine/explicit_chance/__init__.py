"""Games that stop at each roll, draw and step of a shuffle, for the caller to decide."""
