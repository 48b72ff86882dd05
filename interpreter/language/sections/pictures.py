"""Gathers the pictures of pieces, backs and attributes.

Before `image` was a word of the language it could be any attribute, or a column for another
program. So only a picture's file name means a picture, and a bad one is left out with a warning.
"""

from collections.abc import Iterator
from pathlib import Path

from ...source.base import bundled
from ...source.base.document import Scalar
from ...source.base.pictures import SUFFIXES, BadPicture, PictureFinder, read_picture
from ...source.variants.layers import Merged
from ..symbols.catalog import Catalog

IMAGE = "image"
_OTHER_FORMATS = (".gif", ".webp", ".bmp", ".tif", ".tiff", ".avif", ".heic", ".psd", ".pdf")


def picture_key(kind: str, *names: str) -> str:
    """`kind` is 'piece', 'back', 'heading' or 'word'."""
    return "/".join([kind, *names])


def names_a_picture(image: Scalar | None) -> bool:
    return image is not None and _written(image).lower().endswith(SUFFIXES + _OTHER_FORMATS)


def _written(image: Scalar) -> str:
    return (image.shown or image.text).strip()


def _images(catalog: Catalog) -> Iterator[tuple[str, Scalar | None]]:
    for face, entry in catalog.entries.items():
        if names_a_picture(image := entry.scalar(IMAGE)):
            yield picture_key("piece", face.component.name, face.name), image
    for name, component in catalog.components.items():
        written = catalog.written("components", name)
        yield picture_key("back", component.back), written.section("back").scalar(IMAGE)
        for key, heading in written.section("headings").sections():
            yield picture_key("heading", name, key.text), heading.scalar(IMAGE)
        for _, values in written.section("every").sections():
            for key, value in values.sections():
                if names_a_picture(image := value.scalar(IMAGE)):
                    yield picture_key("word", key.text), image


class _Files:
    """Looks for a name from the place where it is `written`."""

    def __init__(self, merged: Merged) -> None:
        self.merged, self.finder = merged, PictureFinder()

    def find(self, name: str, written: Scalar) -> Path:
        source = written.place.source
        beside = Path(source.name).parent if source in self.merged.card_lists else None
        return self.finder.find(name, self.merged.folders.get(source), beside)

    def has(self, name: str, written: Scalar) -> bool:
        try:
            self.find(name, written)
        except BadPicture:
            return False
        return True


def check_pictures(catalog: Catalog, merged: Merged) -> dict[str, Path]:
    files = _Files(merged)
    found: dict[str, Path] = {}
    checked: set[Path] = set()
    faults: dict[tuple[str, bool], dict[Scalar, BadPicture]] = {}
    for key, image in _images(catalog):
        if image is None:
            continue
        try:
            path = files.find(_written(image), image)
            if path not in checked and bundled.RULESETS not in path.parents:
                read_picture(path)
            checked.add(path)
            found[key] = path
        except BadPicture as fault:
            is_a_cell = image.place.source in merged.card_lists or bool(image.shown)
            may_be_older = is_a_cell or ("attributes", IMAGE) in catalog.used
            is_error = fault.code == "outside-folder" and not may_be_older
            faults.setdefault((fault.message, is_error), {})[image] = fault
    if merged.own_sources:  # a save opens without its pictures
        for (_, is_error), alike in faults.items():
            _report(catalog, alike, is_error)
        _check_for_slips(catalog, files)
    return found


def _check_for_slips(catalog: Catalog, files: _Files) -> None:
    """Warns once of each way in which a picture that is there is named, but not shown."""
    slips: dict[str, tuple[Scalar, str]] = {}
    for name in catalog.components:
        back = catalog.written("components", name).section("back").scalar("name")
        if back and names_a_picture(back):
            slips[f"back of {name}"] = back, f"Write back: {{image: {_written(back)}}}."
    for entry in catalog.entries.values():
        if names_a_picture(entry.scalar(IMAGE)):
            continue
        for key, value in entry.items():
            if key.text in slips or not isinstance(value, Scalar):
                continue
            if key.text == IMAGE:
                names = [_written(value) + suffix for suffix in SUFFIXES]
                if whole := next((n for n in names if files.has(n, value)), None):
                    slips[IMAGE] = value, f"Give its whole name: {whole}."
            elif names_a_picture(value) and files.has(_written(value), value):
                slips[key.text] = value, f"To show it, call '{key.text}' 'image'."
    for value, hint in slips.values():
        message = f"'{_written(value)}' is read as a word, and not as a picture"
        catalog.problems.warn("image", message, value.place, hint)


def _report(catalog: Catalog, alike: dict[Scalar, BadPicture], is_error: bool) -> None:
    image, fault = next(iter(alike.items()))
    message = f"'{_written(image)}' {fault.message}"
    others = len({_written(other) for other in alike}) - 1
    hint = fault.hint + f" The same is true of {others} more." * bool(others)
    if is_error:
        catalog.problems.error(fault.code, message, image.place, hint)
    else:
        catalog.problems.warn(fault.code, f"{message}, so it is left out", image.place, hint)
