"""What `list`, `plugins` and `show` say: of what is installed, and of one game's rules."""
