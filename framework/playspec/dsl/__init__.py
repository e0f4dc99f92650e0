"""The effect language: its grammar, its typed tree, and the checker from one to the other."""
