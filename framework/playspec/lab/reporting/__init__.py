"""Turns results into sentences, tables, charts and a page."""
