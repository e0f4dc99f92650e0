"""A designer's tools: what `new`, `show`, `validate` and `test` do."""
