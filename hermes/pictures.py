"""A picture from Hermes's cache, made fit to show to a model."""

from __future__ import annotations

import hashlib
import io
import os
from contextlib import suppress
from datetime import date, datetime

from PIL import ExifTags, Image, ImageOps

from ..core.pictures import Opened
from ..display import photo_text

MOST_MEGABYTES, MOST_MEGAPIXELS = 20, 64

_SIDE = 1024  # pixels
_FORMATS = ("JPEG", "PNG", "WEBP", "GIF")


def opened(path: str) -> Opened:
    """Raises `Refused`, with the reason as a clause."""
    too_large = photo_text.too_large(MOST_MEGABYTES, MOST_MEGAPIXELS)
    try:
        if os.path.getsize(path) > MOST_MEGABYTES * 10**6:
            raise too_large
        with Image.open(path, formats=_FORMATS) as whole:
            if whole.width * whole.height > MOST_MEGAPIXELS * 10**6:
                raise too_large
            taken_on = _taken_on(whole)
            whole.thumbnail((_SIDE, _SIDE))
            small = (ImageOps.exif_transpose(whole) or whole).convert("RGB")
    except Image.DecompressionBombError:
        raise too_large from None
    except (OSError, ValueError, SyntaxError):
        raise photo_text.unreadable() from None
    return Opened(_as_jpeg(small), hashlib.sha256(small.tobytes()).hexdigest()[:16], taken_on)


def of_two_colours(left: str, right: str) -> bytes:
    picture = Image.new("RGB", (256, 128), left)
    picture.paste(right, (128, 0, 256, 128))
    return _as_jpeg(picture)


def _taken_on(picture: Image.Image) -> date | None:
    stamp = picture.getexif().get_ifd(ExifTags.IFD.Exif).get(ExifTags.Base.DateTimeOriginal)
    with suppress(ValueError):
        return datetime.strptime(str(stamp)[:10], "%Y:%m:%d").date()
    return None


def _as_jpeg(picture: Image.Image) -> bytes:
    out = io.BytesIO()
    Image.frombytes("RGB", picture.size, picture.tobytes()).save(out, "JPEG", quality=85)  # pixels alone
    return out.getvalue()
