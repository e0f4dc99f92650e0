"""A digest of how a game plays. Texts, comments, prompts and the layout do not count."""

from __future__ import annotations

import hashlib
import json
import re

from playspec.model.game import Model
from playspec.model.scripts import script_line

_LOG = re.compile(r"(?m)^\s*log\s.*")


def _essence(code: str) -> str:
    return "".join(script_line(_LOG.sub("", code)).split())


def fingerprint(model: Model) -> str:
    kinds = {
        name: [(item.word, item.copies, item.code) for item in kind.items]
        for name, kind in model.kinds.items()
    }
    boards = [kind.board.neighbours for kind in model.kinds.values() if kind.board]
    fields = [
        (f.label, f.declared, f.visible, f.seen_by, f.countable, f.data, f.starts, f.resets)
        for f in model.fields
    ]
    rules = [
        (
            rule.name,
            rule.options,
            {k: _essence(v) for k, v in rule.written.items() if k != "prompt"},
        )
        for rule in model.rules
        if rule.role not in ("computed", "invariant", "metric")
    ]
    values = {name: each.value for name, each in model.parameters.items()}
    scoring = model.scoring.ties, model.scoring.teams, model.scoring.last_standing
    data = model.seats, kinds, boards, fields, rules, values, scoring, model.decks
    return hashlib.sha256(json.dumps(data, sort_keys=True).encode()).hexdigest()
