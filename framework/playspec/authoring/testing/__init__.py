"""What `validate` and `test` do: warnings, scenarios, the battery, coverage and shrinking."""
