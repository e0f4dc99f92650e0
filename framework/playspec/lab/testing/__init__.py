"""What `test` does: scenarios, the battery, coverage, and shrinking a fault."""
