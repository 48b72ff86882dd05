"""Reads a user's file as text, however their editor saved it."""

import codecs
import os
import re
import unicodedata
from dataclasses import replace
from pathlib import Path

from . import bundled, limits
from .problems import Place, Source, refusal

_UNICODE = ("utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32")
_WINDOWS = tuple(f"cp{page}" for page in (*range(1250, 1259), 874, 932, 949, 950, 936))
_WORD = re.compile(rb"[A-Za-z\x80-\xff]+")
# A few words fit several code pages. Then a West European or Polish reading counts so many times
# as much: those are the languages of the first games, whose files must go on reading as they did.
_HEAD_START = 4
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
    data = read_bytes(path, cited_at)
    if bundled.RULESETS in path.parents:  # ours are UTF-8, and need not wait for chardet
        return source_from_text(str(path), data.decode())
    return tidied(decode(data, str(path)))


def tidied(source: Source) -> Source:
    return replace(source, text=tidy(source.text))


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


def decode(data: bytes, name: str) -> Source:
    """The text as it is, before it is tidied."""
    encoding = _encoding_of(data)
    try:
        text = data.decode(encoding).removeprefix("\ufeff")
    except UnicodeDecodeError as error:
        before = data[: error.start].decode(encoding, "replace")
        place = Place(Source(name), before.count("\n") + 1, len(before.rpartition("\n")[2]) + 1)
        message = "this is not a text file, or it is damaged here"
        raise refusal("encoding", message, place, _SAVE_AS_UTF8) from None
    if "\x00" in text:
        raise refusal("encoding", "this is not a text file", Place(Source(name)), _SAVE_AS_UTF8)
    if encoding.startswith("utf"):
        return Source(name, text)
    example = next((word for word in re.findall(r"[^\s,;:]+", text) if not word.isascii()), "")
    return Source(name, text, code_page=encoding, example=example[:40])


def _encoding_of(data: bytes) -> str:
    """Most of a rule file is English, which would drown its few accented words. So those alone
    are judged, unless the file is marked as UTF-8 or has the zeros of UTF-16.
    """
    import chardet

    if b"\x00" not in data and not data.startswith(codecs.BOM_UTF8):
        lines = (line for line in data.splitlines() if not line.isascii())
        words = [word for line in lines for word in _WORD.findall(line) if not word.isascii()]
        data = b" %s. " % b", ".join(words).lower() if words else b""
    readings = chardet.detect_all(
        data,
        ignore_threshold=True,
        max_bytes=len(data) + 1,
        include_encodings=_UNICODE + _WINDOWS,
        compat_names=False,
        no_match_encoding="utf-8",
    )
    best = max(
        readings,
        key=lambda r: (
            r["confidence"]
            * (_HEAD_START if r["encoding"] == "cp1252" or r["language"] == "pl" else 1)
        ),
    )
    return best["encoding"] or "utf-8"


def code_page_note(source: Source) -> str:
    """For a file that is not Unicode, whose encoding can only be guessed."""
    return (
        f"Note: {source.name} is not Unicode, so it was read as "
        f"{source.code_page.replace('cp', 'Windows-')}, as in '{source.example}'. "
        "If that is wrong, save it as UTF-8."
    )
