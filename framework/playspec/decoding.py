"""Finds out how a file's text was encoded."""

from __future__ import annotations

import codecs
import re

WESTERN, CHINESE = "Windows-1252", "GBK"

_MARKS = (
    (codecs.BOM_UTF32_LE, "UTF-32"),
    (codecs.BOM_UTF32_BE, "UTF-32"),
    (codecs.BOM_UTF16_LE, "UTF-16"),
    (codecs.BOM_UTF16_BE, "UTF-16"),
    (codecs.BOM_UTF8, "UTF-8"),
)
_SAMPLE = 2**20
_ACCENTED = "À-ÖØ-öø-ÿŒœŠšŽžŸ"
# Other alphabets, read as Western, give runs of accents, words of them, or signs inside words.
_NOT_WESTERN = re.compile(
    rf"[{_ACCENTED}]{{4}}|\b(?!çà)[{_ACCENTED}]{{2,}}\b|[¡-¿][{_ACCENTED}]{{2}}"
    rf"|[^\W\d][¡-¬®-³µ¶\xb8-º¼-¿][^\W\d]|[¤¦¨¬¯\xb8ƒ\u02c6\u02dc]|\b[{_ACCENTED}][¡-º¼-¿]"
)
_NOT_CHINESE = re.compile("[^\x00-\u00ff\u2010-\u27ff\u3000-\u303f\u4e00-\u9fff\uff00-\uffef]")


def unicode_form(data: bytes) -> str:
    """By the byte-order mark; or without one, by the zeros that UTF-16 has beside plain letters."""
    for mark, encoding in _MARKS:
        if data.startswith(mark):
            return encoding
    even, odd = data[:400:2].count(0), data[1:400:2].count(0)
    if max(even, odd) > len(data[:400]) // 8:
        return "UTF-16-BE" if even > odd else "UTF-16-LE"
    return "UTF-8"


def legacy_readings(data: bytes) -> dict[str, str]:
    """The text in each Windows encoding in which it looks like writing."""
    readings = {}
    western, chinese = _decoded(data, WESTERN), _decoded(data, "gb18030")
    is_partly_utf8 = not data.decode("utf-8", "ignore").isascii()
    if western and not is_partly_utf8 and not _NOT_WESTERN.search(western, 0, _SAMPLE):
        readings[WESTERN] = western
    if chinese and _looks_chinese(chinese[:_SAMPLE]):
        readings[CHINESE] = chinese
    return readings


def _decoded(data: bytes, encoding: str) -> str | None:
    try:
        return data.decode(encoding)
    except UnicodeDecodeError:
        return None


def _looks_chinese(text: str) -> bool:
    """Nearly any bytes are GBK, but Chinese keeps to the common characters, which come first."""
    codes = [each.encode("gb18030") for each in set(text) if not each.isascii()]
    common = [code for code in codes if 0xA1 <= code[0] <= 0xD7 and code[1] >= 0xA1]
    is_korean = len(codes) >= 10 and all(code[0] <= 0xC8 for code in codes)
    return len(common) >= 0.7 * len(codes) and not is_korean and not _NOT_CHINESE.search(text)
