"""Reads a user's file as text, however their editor saved it."""

import codecs
import os
import re
import unicodedata
from pathlib import Path

from . import limits
from .problems import Place, Source, refusal

_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
    (codecs.BOM_UTF8, "utf-8"),
)
# Each Windows code page, with the letters of the languages that are recognised in it.
_CODE_PAGES = (
    ("cp1250", "ąćęłńóśźż"),
    ("cp1252", "àèéìòù"),
    ("cp1252", "äöüß"),
    ("cp1252", "áéíóúñü"),
    ("cp1252", "àâçéèêëîïôùû"),
)
_INVISIBLE = str.maketrans(
    {"\u00a0": " ", "\u202f": " ", "\u200b": None, "\u2060": None, "\ufeff": None}
    | dict.fromkeys("\r\x85\u2028\u2029", "\n")
)
_SAVE_AS_UTF8 = "Save the file as plain text in UTF-8."


def system_path(name: str) -> Path:
    """In a locale that lacks its letters, a file's name is taken to be UTF-8 on the disk."""
    try:
        os.fsencode(name)
    except UnicodeEncodeError:
        name = os.fsdecode(name.encode(errors="replace"))
    return Path(name)


def is_inside(path: Path, folder: Path) -> bool:
    """Also once links are followed."""
    try:
        return Path(os.path.realpath(path)).is_relative_to(os.path.realpath(folder))
    except ValueError:  # no path can hold a null
        return False


def read_bytes(path: Path, cited_at: Place | None = None, limit: int = limits.FILE_BYTES) -> bytes:
    place = cited_at or Place(Source(str(path)))
    try:
        if not path.is_file():
            what = "is not an ordinary file" if path.exists() else "does not exist"
            raise refusal("no-file", f"'{path}' {what}", place, "Check the name and the folder.")
        with path.open("rb") as stream:
            data = stream.read(limit + 1)
    except (OSError, ValueError) as error:
        reason = getattr(error, "strerror", None) or "the name is not a valid path"
        raise refusal("no-file", f"cannot read '{path}': {reason}", place) from None
    if len(data) > limit:
        message = f"'{path}' is larger than the limit of {limit:,} bytes"
        raise refusal("limit", message, place, "Check that this is the right file.")
    return data


def read_source(path: Path, cited_at: Place | None = None) -> Source:
    return source_from_text(str(path), decode(read_bytes(path, cited_at), str(path)))


def source_from_text(name: str, text: str, limit: int = limits.FILE_BYTES) -> Source:
    if len(text) > limit:
        message = f"the text is longer than the limit of {limit:,} characters"
        raise refusal("limit", message, Place(Source(name)), "Make it shorter.")
    return Source(name, tidy(text))


def tidy(text: str) -> str:
    """Undo differences that a person cannot see, and the fence round text copied from a chat."""
    text = text.replace("\r\r\n", "\n").replace("\r\n", "\n").rstrip("\x1a")
    if (fence := re.match(r"```\w*(?=\n)", text)) and text.rstrip().endswith("\n```"):
        text = text.rstrip()[fence.end() : -3]
    return unicodedata.normalize("NFC", text.translate(_INVISIBLE))


def decode(data: bytes, name: str) -> str:
    encoding = _unicode_encoding(data)
    try:
        text = data.decode(encoding or "utf-8")
    except UnicodeDecodeError as error:
        before = data[: error.start].decode(encoding or "utf-8", "replace")
        place = Place(Source(name), before.count("\n") + 1, len(before.rpartition("\n")[2]) + 1)
        if encoding:
            message = "the text is damaged here"
            raise refusal("encoding", message, place, _SAVE_AS_UTF8) from None
        text = "\x00" if b"\x00" in data else _from_code_page(data, place)
    if "\x00" in text:
        raise refusal("encoding", "this is not a text file", Place(Source(name)), _SAVE_AS_UTF8)
    return text


def _unicode_encoding(data: bytes) -> str | None:
    for mark, encoding in _MARKS:
        if data.startswith(mark):
            return encoding
    head = data[:200]
    for zeros, encoding in ((head[1::2], "utf-16-le"), (head[::2], "utf-16-be")):
        if zeros.count(0) > len(head) // 4:
            return encoding
    return None


def _from_code_page(data: bytes, place: Place) -> str:
    for code_page, alphabet in _CODE_PAGES:
        text = data.decode(code_page, "replace")
        unusual = {letter for letter in set(text.lower()) if not letter.isascii()}
        if unusual <= set(alphabet + "‘’“”„–—…€×°«»·\u00a0"):
            return text
    message = "the file is not UTF-8, and its letters do not show which encoding it is in"
    raise refusal("encoding", message, place, _SAVE_AS_UTF8)
