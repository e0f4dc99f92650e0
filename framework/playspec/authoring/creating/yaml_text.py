"""Writes values as YAML that reads back as they were."""

from __future__ import annotations

import math
import re

import yaml

from playspec.spec.nodes import Text

_TEXT = "tag:yaml.org,2002:str"


class _Dumper(yaml.SafeDumper):
    """Playspec keeps a scalar as it was written, so only a null needs quotes to stay text."""

    yaml_implicit_resolvers = {}  # noqa: RUF012 - PyYAML's own class attribute
    none = "none"  # as the language has it

    def ignore_aliases(self, data: object) -> bool:
        return True


class _SpecDumper(_Dumper):
    none = "null"  # as a mod has it, to remove a key


def _text(dumper: _Dumper, text: str) -> yaml.Node:
    style = None if text.isprintable() else '"'
    was_quoted = isinstance(text, Text) and text.style in ("'", '"')
    if was_quoted or re.fullmatch(r"null|~|-?[0-9]+\.00?|", text, re.IGNORECASE):
        style = "'" if '"' in text and "'" not in text and text.isprintable() else '"'
    return dumper.represent_scalar(_TEXT, str(text), style)


def _word(dumper: _Dumper, value: object) -> yaml.Node:
    return dumper.represent_scalar(_TEXT, dumper.none if value is None else str(value).lower())


_Dumper.add_multi_representer(str, _text)
_Dumper.add_representer(str, _text)
_Dumper.add_multi_representer(list, _Dumper.represent_list)
_Dumper.add_multi_representer(dict, _Dumper.represent_dict)
for _type in (int, bool, type(None)):
    _Dumper.add_representer(_type, _word)


def _dumped(value: object, *, is_flow: bool, dumper: type[_Dumper] = _Dumper) -> str:
    text: str = yaml.dump(
        [value],
        Dumper=dumper,
        default_flow_style=is_flow,
        allow_unicode=True,
        sort_keys=False,
        width=math.inf,
    )
    return text.strip()[1:-1] if is_flow else text.strip().removeprefix("- ")


def inline(value: object, *, has_nulls: bool = False) -> str:
    """On one line, fit to stand inside brackets."""
    return _dumped(value, is_flow=True, dumper=_SpecDumper if has_nulls else _Dumper)


def scalar(text: str, *, in_block: bool = False) -> str:
    """In quotes only if it needs them. Inside brackets, more does."""
    return _dumped(text, is_flow=not in_block)
