"""Finds a picture's file, and checks that it is a PNG, a JPEG or a harmless SVG."""

import os
import re
import struct
import unicodedata
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple
from xml.etree.ElementTree import Element, TreeBuilder
from xml.parsers import expat

from . import bundled, limits
from .files import is_inside, system_path

SUFFIXES = (".png", ".jpg", ".jpeg", ".svg")
_SVG = "http://www.w3.org/2000/svg"
_READ_BY_BROWSERS = (_SVG, "http://www.w3.org/1999/xhtml", "http://www.w3.org/1998/Math/MathML")
_ACTIVE = {"script", "foreignobject", "iframe", "object", "embed", "handler", "set", "animate"}
_EMBEDDED = r"#|data:(image/(png|jpeg)|font/|application/(x-)?font)"
# A backslash could spell the other two in disguise.
_FETCHING_STYLE = re.compile(rf"""@import|\\|(url|image-set|src)\((?!\s*["']?\s*({_EMBEDDED}))""")
_AS_PLAIN = "Save it as a plain SVG with any pictures embedded, or as a PNG."


class BadPicture(Exception):
    def __init__(self, message: str, hint: str, code: str = "image") -> None:
        super().__init__(message)
        self.message, self.hint, self.code = message, hint, code


class Picture(NamedTuple):
    data: bytes
    media_type: str


class PictureFinder:
    """It lists each folder only once, so it serves one reading of the rules."""

    def __init__(self) -> None:
        self._listings: dict[Path, dict[str, Path]] = {}

    def find(self, name: str, folder: Path | None, beside: Path | None = None) -> Path:
        """It lies in the rule file's `folder`, or `beside` a card list there, or is bundled."""
        relative = system_path(name.replace("\\", "/"))
        is_elsewhere = bool(re.match(r"[A-Za-z][\w+.-]*:", name))  # a drive, or a web address
        places = (folder, folder), (beside, folder), (bundled.RULESETS, bundled.RULESETS)
        for start, root in places:
            if start and root and not is_elsewhere and is_inside(start / relative, root):
                path = self._as_spelt_on_disk(start / relative)
                if os.path.isfile(path) and is_inside(path, root):
                    return Path(os.path.realpath(path))
        if is_elsewhere or folder is None or not is_inside(folder / relative, folder):
            hint = "Put the picture beside the rules, or in a folder there."
            raise BadPicture("is outside this rule file's folder", hint, "outside-folder")
        raise BadPicture("does not exist", "Give its path from the rule file's folder.")

    def _as_spelt_on_disk(self, path: Path) -> Path:
        """The author's system may not tell 'Ship.PNG' from 'ship.png', as this one may."""
        with suppress(OSError, ValueError):
            if not path.exists():
                return self._listing(path.parent).get(_spelling_key(path), path)
        return path

    def _listing(self, folder: Path) -> dict[str, Path]:
        if folder not in self._listings:
            listing = self._listings[folder] = {}
            for path in folder.iterdir():
                listing.setdefault(_spelling_key(path), path)
        return self._listings[folder]


def _spelling_key(path: Path) -> str:
    return unicodedata.normalize("NFC", path.name).casefold()


def read_picture(path: Path) -> Picture:
    """What it is goes by its contents, whatever its name says."""
    try:
        with path.open("rb") as stream:
            data = stream.read(limits.PICTURE_BYTES + 1)
    except OSError as error:
        raise BadPicture(f"cannot be read: {error.strerror}", "Check the file.") from None
    if len(data) > limits.PICTURE_BYTES:
        raise _too_large(f"{limits.PICTURE_BYTES:,} bytes")
    if data.startswith(b"\x89PNG\r\n\x1a\n") and b"IEND" in data[24:]:
        media_type, sides = "image/png", struct.unpack(">II", data[16:24])
    elif data.startswith(b"\xff\xd8") and b"\xff\xd9" in data:
        media_type, sides = "image/jpeg", _jpeg_sides(data)
    else:
        _check_svg(data)
        return Picture(data, "image/svg+xml")
    if max(sides) > limits.PICTURE_PIXELS:
        raise _too_large(f"{limits.PICTURE_PIXELS:,} pixels a side")
    return Picture(data, media_type)


def _too_large(limit: str) -> BadPicture:
    return BadPicture(f"is larger than the limit of {limit}", "Save a smaller copy.", "limit")


def _not_a_picture() -> BadPicture:
    return BadPicture("is not a PNG, JPEG or SVG, or is damaged", "Save it again as one of those.")


def _jpeg_sides(data: bytes) -> tuple[int, ...]:
    at = 2
    while at + 9 < len(data) and data[at] == 0xFF:
        marker = data[at + 1]
        if 0xC0 <= marker <= 0xCF and marker not in (0xC4, 0xC8, 0xCC):  # starts a frame
            return struct.unpack(">HH", data[at + 5 : at + 9])
        at += 1 if marker == 0xFF else 2 + int.from_bytes(data[at + 2 : at + 4])
    raise _not_a_picture()


def _refuse(what: str) -> None:
    raise BadPicture(f"is an SVG that {what}", _AS_PLAIN)


def _parse(data: bytes) -> Element:
    builder, parser = TreeBuilder(), expat.ParserCreate(namespace_separator=" ")
    parser.StartElementHandler, parser.EndElementHandler = builder.start, builder.end
    parser.CharacterDataHandler = builder.data
    parser.EntityDeclHandler = lambda *_: _refuse("declares entities")
    parser.ProcessingInstructionHandler = lambda target, _: (
        _refuse("names another file") if target == "xml-stylesheet" else None
    )
    try:
        parser.Parse(data, True)
    except (expat.ExpatError, ValueError, LookupError):
        raise _not_a_picture() from None
    return builder.close()


def _local(name: str) -> str:
    return name.rpartition(" ")[2].lower()


def _links(element: Element) -> list[str]:
    return [value.strip() for name, value in element.items() if _local(name) in ("href", "src")]


def _check_svg(data: bytes) -> None:
    """Pages show it only as an image, in which a browser would ignore all this without a word."""
    root = _parse(data)
    if root.tag == "svg":
        raise BadPicture("is an SVG that browsers cannot show", f'Add xmlns="{_SVG}" to <svg>.')
    if root.tag != f"{_SVG} svg":
        raise _not_a_picture()
    for element in root.iter():
        # A browser does nothing with the notes that a drawing program keeps, such as Inkscape's.
        is_read = element.tag.rpartition(" ")[0].startswith(_READ_BY_BROWSERS)
        own = [name for name in element.attrib if " " not in name and is_read]
        if _local(element.tag) in _ACTIVE or any(name.lower().startswith("on") for name in own):
            _refuse("holds a script or other active content")
        styles = [element.attrib[name] for name in own]
        styles += element.itertext() if _local(element.tag) == "style" else []
        fetches = any(_FETCHING_STYLE.search(style.lower()) for style in styles)
        if fetches or not all(re.match(_EMBEDDED, link) for link in _links(element)):
            _refuse("names another file")
    _check_svg_size(root)


def _check_svg_size(root: Element) -> None:
    """A part counts each time that it is used, so a small file cannot draw without end."""
    named = {f"#{element.get('id')}": element for element in root.iter() if element.get("id")}
    pending = [root]
    for element in pending:
        pending += [*element, *(named[link] for link in _links(element) if link in named)]
        if len(pending) > limits.SVG_PARTS:
            raise _too_large(f"{limits.SVG_PARTS:,} parts")
