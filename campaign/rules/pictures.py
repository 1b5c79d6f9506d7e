"""From a file as a phone or a scanner saved it, to a picture that is upright, small and has no metadata."""

from dataclasses import dataclass
from io import BytesIO
from typing import IO

from PIL import Image, ImageOps, UnidentifiedImageError
from pillow_heif import register_heif_opener

from campaign.rules.refusal import RefusalError

MB = 1024 * 1024
LARGEST_FILE = 20 * MB
MOST_PIXELS = 64_000_000
# Of one campaign's, as they are kept. An export with all of them must still be small enough to import.
MOST_KEPT = 40 * MB
# The longer side, in pixels.
FULL, SMALL, PORTRAIT = 2400, 640, 360
FORMATS = ("JPEG", "PNG", "WEBP", "HEIF")

register_heif_opener()


@dataclass(frozen=True)
class Developed:
    """Both sizes are WebP."""

    full: bytes
    small: bytes
    width: int
    height: int


def develop(file: IO[bytes]) -> Developed:
    picture = _read(file)
    full = _fitted(picture, FULL)
    width, height = picture.size
    return Developed(full, _fitted(picture, SMALL), width, height)


def develop_portrait(file: IO[bytes]) -> bytes:
    """A square from a little above the middle, where a face usually is."""
    return _fitted(ImageOps.fit(_read(file), (PORTRAIT, PORTRAIT), centering=(0.5, 0.25)), PORTRAIT)


def _read(file: IO[bytes]) -> Image.Image:
    try:
        with Image.open(file, formats=FORMATS) as image:
            if image.width * image.height > MOST_PIXELS:  # known from its header, before anything is decoded
                raise Image.DecompressionBombError
            image.draft("RGB", (FULL, FULL))
            return _in_plain_colour(ImageOps.exif_transpose(image))
    except UnidentifiedImageError:
        raise RefusalError("That is not a JPEG, PNG, WebP or HEIC picture.") from None
    except Image.DecompressionBombError:
        raise RefusalError(f"That has more than {MOST_PIXELS // 10**6} million pixels, which is the limit.") from None
    except (OSError, ValueError, SyntaxError, EOFError, RuntimeError):
        raise RefusalError("That picture is damaged or cut short. Save it again, and try that.") from None


def _in_plain_colour(image: Image.Image) -> Image.Image:
    if image.mode.startswith("I"):  # a scanner's 16 bits of grey, which `convert` would clip to white
        image = image.point(lambda shade: shade / 256)
    return image.convert("RGBA" if image.has_transparency_data else "RGB")


def _fitted(picture: Image.Image, side: int) -> bytes:
    """It shrinks the picture in place. Only the colour profile is carried over, and not where it was taken."""
    picture.thumbnail((side, side))
    profile = picture.info.get("icc_profile") or b""
    out = BytesIO()
    picture.save(out, "WEBP", quality=80, exif=b"", xmp=b"", icc_profile=profile if profile[16:19] == b"RGB" else b"")
    return out.getvalue()
