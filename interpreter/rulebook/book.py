"""Puts the rulebook together, for the terminal, the browser and paper."""

from ..game import Game
from ..source.base.document import spelt
from ..typed.declarations import Option
from ..words.text import either, say
from .appendix import exact_steps
from .box import Box
from .course import Course
from .descriptions import Descriptions
from .example import example_of_play
from .in_force import InForce
from .lines import Entry, Section
from .phrases import Phrases
from .scoring import Scoring
from .sentences import Sentences
from .table_plan import TablePlan
from .vocabulary import Vocabulary


class Rulebook:
    """For that many players, or for any number that the game takes."""

    def __init__(self, game: Game, players: int | None = None) -> None:
        self.game, self.document = game, game.merged.document
        self.usual = game.count_players(players)
        self.counts = range(self.usual, self.usual + 1) if players else game.player_counts
        self.descriptions = Descriptions(game, players)
        settled = self.descriptions.settled
        self.phrases = Phrases(Vocabulary(game), settled)
        self.exact = Sentences(self.phrases)
        self.box = Box(self.descriptions, self.exact)
        self.in_force = InForce(settled, self.box.faces)

    def sections(self) -> list[Section]:
        course = Course(self.exact, self.descriptions, self.in_force)
        table, scoring = TablePlan(course, self.box.faces), Scoring(course)
        set_up, play = [*table.entries(), *course.set_up(table.placing())], course.play()
        actions, rules, points = course.actions(), course.rules(), list(scoring.entries())
        while more := course.leftovers():
            play += more
        exact = exact_steps(self.exact, self.in_force, self.box.faces, scoring.exact())
        aim = [] if self.game.outdated.keeps_the_aim() else [scoring.aim()]
        sections = [
            Section(
                say("The aim"), [Entry("", text) for text in aim + self.descriptions.summaries()]
            ),
            Section(say("In the box"), list(self.box.entries())),
            Section(say("Set-up"), set_up),
            Section(say("How to play"), play),
            Section(say("On your turn"), actions),
            Section(say("Special rules"), rules),
            Section(say("Scoring"), points),
            Section(say("An example of play"), example_of_play(self.phrases.words, self.usual)),
            Section(say("Appendix: the exact steps"), exact, is_appendix=True),
        ]
        return [section for section in sections if section.entries]

    def options(self) -> Section:
        """For those who would change them."""
        entries = list(map(self._option, self.game.rules.options.values()))
        return Section(say("Options, for --set"), entries)

    def _option(self, option: Option) -> Entry:
        definition = self.document.section("options").section(option.name)
        value, about = self.game.options[option.name], self.descriptions.of(definition) or ""
        limits = {"from {least}": option.lowest, "up to {most}": option.highest}
        bounds = [say(key, bound) for key, bound in limits.items() if bound is not None]
        allowed = either(list(map(str, option.one_of))) or " ".join(bounds)
        title = f"{option.name} = {spelt(value)}" + (f" ({allowed})" if allowed else "")
        if value is False and about:
            about = say("Not in force. If true: {about}", about)
        is_set = option.name in self.game.changed_options
        return Entry(title, about, [], is_set or self.game.merged.is_changed(definition))
