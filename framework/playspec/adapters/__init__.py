"""Playspec behind the interfaces of other libraries."""
