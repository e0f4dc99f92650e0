"""A state as numbers: the tables that `runtime/learning` reads it by."""
