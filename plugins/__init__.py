"""The plugins that ship with Playspec. They use the public hooks alone."""
