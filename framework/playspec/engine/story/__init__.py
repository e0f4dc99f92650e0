"""Tells what each move brought about, and by which rule, as far as each seat may know."""
