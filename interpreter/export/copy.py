"""A whole game as one file to edit, with the comments and layout that its author gave it."""

from pathlib import Path

from ..game import Game
from ..source.base import bundled
from ..source.base.document import Mapping, Sequence, scalars, word
from ..source.formats.yaml_writer import write_yaml
from ..source.rewrite.yaml_editing import patched, read_own, rewritten
from .variant import merged_text, patch_to


def copy_of(game: Game, title: str, folder: Path | None) -> str:
    """For a file in this folder. Parts and card lists that it could not reach are written in."""
    merged = game.merged
    root = merged.own_sources[0]
    home = merged.folders[root]
    is_at_home = home and folder and home.resolve() == folder.resolve()
    text = root.text if is_at_home else _without_own_files(root.text)
    text = with_words(made_into(text, game, folder), "name", title)
    summary = " ".join(game.outdated.summaries())
    is_as_written = summary in ("", merged.summaries.get(root))
    return text if is_as_written else with_words(text, "about", summary)


def with_words(text: str, key: str, words: str) -> str:
    """For one of the file's own keys, such as its name."""
    wanted = read_own(text)
    wanted.put(word(key, wanted.place), word(words, wanted.place))
    return rewritten(text, wanted)


def made_into(text: str, game: Game, folder: Path | None) -> str:
    """The file, changed as little as makes it that game."""
    return with_patch(text, patch_to(game, merged_text(text, folder)), folder)


def with_patch(text: str, patch: Mapping, folder: Path | None) -> str:
    text = _with_lists_written_in(text, patch, folder)
    return patched(text, patch, merged_beneath(text, folder))


def merged_beneath(text: str, folder: Path | None) -> Mapping:
    """All that the file builds on."""
    head = read_own(text)
    for key in [key for key in head.entries if key not in ("format", "extends", "include")]:
        head.drop(key)
    return merged_text(write_yaml(head), folder)


def _with_lists_written_in(text: str, patch: Mapping, folder: Path | None) -> str:
    """Those of the card lists in which the patch changes a piece."""
    own = read_own(text)
    named = [
        (key.text, component)
        for key, component in own.section("components").sections()
        if component.section("list").scalar("file")
        and patch.section("components").section(key.text).get("list")
    ]
    if not named:
        return text
    merged = merged_text(text, folder).section("components")
    for name, component in named:
        for key, node in merged.section(name).items():
            if key.text in ("list", "headings", "shows"):
                component.put(key, node)
    return rewritten(text, own)


def _without_own_files(text: str) -> str:
    wanted = read_own(text)
    named = scalars(wanted.get("include"))
    if len(kept := [name for name in named if name.text in bundled.parts()]) < len(named):
        wanted.entries["include"] = Sequence(wanted.place, list(kept))
        if not kept:
            wanted.drop("include")
    for _, component in wanted.section("components").sections():
        if component.section("list").scalar("file"):
            component.drop("list")
    return rewritten(text, wanted)
