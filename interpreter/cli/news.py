"""Tells in the terminal what has happened, and marks the moments that a player should not miss."""

from collections.abc import Callable
from contextlib import suppress

from rich.text import Text

from ..runtime.presenting.scenes import Scene
from ..runtime.state import State
from ..session.match import Match
from ..source.base.problems import RulesError
from .display import show_scores, show_table, zone_text
from .screen import Screen, text
from .steps import StepPrinter


def show_news(
    screen: Screen,
    match: Match,
    viewer: int,
    start: int,
    wait: Callable[[], None] | None = None,
    steps: StepPrinter | None = None,
) -> int:
    """From line `start` of the log to its end, which it gives. `wait` follows the end of a hand."""
    history = match.state.watch().history
    end = history.lines_before(len(history.events))

    def tell(first: int, last: int, style: str = "") -> None:
        for number, line in enumerate(history.lines(first, last), first):
            if steps:
                steps.show(screen, match.state.names, viewer, number)
            if line[viewer]:
                screen.verbatim(f"· {line[viewer]}", style)

    for scene in match.story.scenes:
        if scene.is_moment and (first := history.lines_before(scene.start)) >= start:
            tell(start, first)
            start = history.lines_before(scene.end)
            # Scores that cannot be worked out halfway through a move are no reason to stop.
            with suppress(RulesError):
                _show_cleared(screen, scene, viewer)
            tell(first, start, "bold")
            if scene.ends_hand:
                with suppress(RulesError):
                    _show_end_of_hand(screen, scene.table, viewer)
                if wait:
                    wait()
            screen.line()
    tell(start, end)
    if steps:
        steps.show(screen, match.state.names, viewer)
    return end


def _show_cleared(screen: Screen, scene: Scene, viewer: int) -> None:
    if (table := scene.before_clearing) is None:
        return
    zones, places = table.view_for(viewer)["zones"], []
    for index, zone in enumerate(zones):
        is_cleared = zone["owner"] is None and any(index == source for source, _ in scene.routes)
        if zone["pieces"] and (zone["in_middle"] or is_cleared):
            title = zone["title"] if zone["owner"] is None else table.names[zone["owner"]]
            places.append(Text.assemble(text(f"{title}: ", "cyan"), zone_text(zone)))
    screen.line(Text("  │  ").join(places), indent=2)


def _show_end_of_hand(screen: Screen, table: State, viewer: int) -> None:
    view = table.view_for(viewer)
    show_table(screen, view, title="End of the hand")
    show_scores(screen, view, "Score so far")
