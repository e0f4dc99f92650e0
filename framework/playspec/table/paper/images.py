"""Reads each picture once, at no more than a printer can use."""

from __future__ import annotations

import io
import re
from collections.abc import Sequence
from pathlib import Path

import resvg_py
from PIL import Image, ImageOps

from playspec.engine.artwork import Unusable, locate
from playspec.table.paper.fonts import BOLD, REGULAR

_MOST_PIXELS = 50_000_000
_FAMILY = "DejaVu Sans"
_FADE = 0.6  # towards white, to save ink


def _drawn(svg: Path, text: bytes, longest: int) -> bytes:
    if re.search(rb"""<image\b[^>]*href=["'](?!data:)""", text):
        raise Unusable("links to another picture. Embed that in it")
    return resvg_py.svg_to_bytes(
        svg_path=str(svg),
        width=longest,
        height=longest,
        dpi=96,
        font_files=[str(REGULAR), str(BOLD)],
        font_family=_FAMILY,
        serif_family=_FAMILY,
        sans_serif_family=_FAMILY,
    )


class Images:
    def __init__(self, folders: Sequence[Path], *, saves_ink: bool) -> None:
        self._folders, self._saves_ink = folders, saves_ink
        self._read: dict[Path, bytes] = {}

    def get(self, file: str, longest: int) -> bytes:
        """`longest` is in pixels. It raises `Unusable`."""
        if (path := locate(file, self._folders)) not in self._read:
            try:
                self._read[path] = self._shrunk(path, longest)
            except (OSError, ValueError, SyntaxError, Image.DecompressionBombError) as error:
                raise Unusable(f"cannot be read: {str(error).partition(' <')[0]}") from None
        return self._read[path]

    def _shrunk(self, path: Path, longest: int) -> bytes:
        data = path.read_bytes()
        if path.suffix.lower() == ".svg":
            data = _drawn(path, data, longest)
        with Image.open(io.BytesIO(data)) as opened:
            if opened.width * opened.height > _MOST_PIXELS:
                raise Unusable(f"has over {_MOST_PIXELS // 10**6} million pixels")
            is_photo, image = opened.format == "JPEG", ImageOps.exif_transpose(opened)
        if image.mode == "I;16":  # which `convert` would clip
            image = image.point(lambda grey: grey / 256)
        image = image.convert("RGBA")
        image.thumbnail((longest, longest))
        if self._saves_ink:
            pale = Image.blend(image, Image.new("RGBA", image.size, "white"), _FADE)
            pale.putalpha(image.getchannel("A"))
            image = pale
        saved = io.BytesIO()
        if is_photo:
            image.convert("RGB").save(saved, "JPEG", quality=92)
        else:
            image.save(saved, "PNG", compress_level=1)
        return saved.getvalue()
