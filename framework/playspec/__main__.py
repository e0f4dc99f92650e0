"""Lets `python -m playspec` stand in for the command."""

from playspec.cli import main

main()
