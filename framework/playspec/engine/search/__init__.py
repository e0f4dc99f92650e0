"""Where a bot tries moves."""
