"""What the bundled games and variants say of themselves, read without loading them."""

from functools import cache
from typing import NamedTuple

from ..base import bundled
from .yaml_editing import read_own


class Heading(NamedTuple):
    name: str
    about: str
    group: str
    counts: range


@cache
def heading_of(name: str) -> Heading:
    own = read_own((bundled.games() | bundled.variants())[name].read_text("utf-8"))
    players = own.section("players")
    counts = range(players.value("min", 0), players.value("max", -1) + 1)
    return Heading(own.text("name"), own.text("about"), own.text("group"), counts)


def games_by_group() -> list[str]:
    return sorted(bundled.games(), key=lambda name: heading_of(name).group)
