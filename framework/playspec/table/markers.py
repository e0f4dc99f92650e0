"""What stands on a space because a field names it. `holder` is the id of the field's item."""

from __future__ import annotations

from playspec.table.looks import Look
from playspec.table.scene import Entry, Marker


def position_marker(items: dict[str, Look], holder: str, entry: Entry) -> Marker:
    if look := items.get(holder):
        icon, colour = look["icon"] or entry["icon"], look["colour"] or entry["colour"]
        return Marker(item=holder, label=look["label"], icon=icon, colour=colour)
    return Marker(item=None, label=entry["label"], icon=entry["icon"], colour=entry["colour"])


def region_marker(items: dict[str, Look], holder: str, entry: Entry) -> Marker:
    """For each space of a list. It has its holder's sign and its field's, as there may be many."""
    sign = entry["icon"] or entry["label"]
    if look := items.get(holder):
        label, colour = f"{look['label']} {entry['label']}", look["colour"] or entry["colour"]
        return Marker(item=None, label=label, icon=look["icon"] + sign, colour=colour)
    return Marker(item=None, label=entry["label"], icon=sign, colour=entry["colour"])
