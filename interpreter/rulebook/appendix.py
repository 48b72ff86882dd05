"""The exact steps: all that is in force, put into words without the author's help."""

from collections.abc import Callable

from ..language.symbols.values import spoken
from ..source.base.document import Mapping, scalars
from ..source.variants.outdated import IN_PLACE_OF_A_TEXT
from ..typed.declarations import Face
from ..words.text import capital, listing
from .in_force import InForce, Thing
from .lines import Entry, Line
from .sentences import Sentences


def exact_steps(
    writer: Sentences, in_force: InForce, faces: list[Face], scoring: list[Line]
) -> list[Entry]:
    game = writer.phrases.words.game
    is_changed = game.merged.is_changed

    def entries(section: str, lines: Callable[[Mapping], list[Line]]) -> list[Entry]:
        found = []
        for thing in in_force.of(section):
            body = in_force.bodies[thing]
            steps = lines(body) or [Line("Nothing else happens.")]
            found.append(_paragraph(writer.heading(thing), steps, is_changed(body)))
        return found

    play, settled = game.merged.document.get("play"), writer.settled
    terms = [t for t in in_force.of("terms") if not (settled and settled.is_spelt_out(t.name))]
    variables = [_variable(writer, t, in_force.bodies[t]) for t in in_force.of("variables")]
    return [
        *([Entry("To remember", f"{capital('; '.join(variables))}.")] if variables else []),
        _paragraph("The game", writer.steps(play), is_changed(play)),
        *entries("phases", lambda phase: writer.steps(phase.get("do"))),
        *entries("actions", writer.action),
        *entries("rules", writer.rule),
        *(
            _paragraph(capital(face.label), lines, False)
            for face in faces
            # Without words of the author's, the box has these very lines.
            if face.text not in ("", IN_PLACE_OF_A_TEXT) and face in game.entries
            if (lines := writer.abilities(game.entries[face]))
        ),
        *([_paragraph("Scoring", scoring, False)] if scoring else []),
        *(writer.term(term.name) for term in terms),
    ]


def _paragraph(heading: str, lines: list[Line], changed: bool) -> Entry:
    """One line goes beside its heading."""
    if len(lines) == 1 and not lines[0].inner:
        return Entry(heading, lines[0].text, [], changed)
    return Entry(heading, "", lines, changed)


def _variable(writer: Sentences, thing: Thing, variable: Mapping) -> str:
    words = writer.phrases.words
    whose = f"each {words.noun(variable.text('each'))}'s" if variable.get("each") else "the"
    text = f"{whose} {words.noun(thing.name)}"
    if thing.name in words.truths:
        subject = f"a {words.noun(variable.text('each'))}"
        statement = words.statement(thing.name) or f"“{spoken(thing.name)}” is true"
        predicate = f"{subject} {words.predicate(thing.name, subject)}"
        text = f"whether {predicate if variable.get('each') else statement}"
    notes = ["secret"] if variable.text("seen_by", "all") != "all" else []
    start = writer.phrases.value(variable.get("start"))
    notes += [f"at first {start}"] if start not in ("nothing", "0", "false") else []
    if zones := [words.noun(name.text) for name in scalars(variable.get("while_in"))]:
        notes.append(f"while it is in the {' or the '.join(zones)}")
    return text + (f" ({listing(notes)})" if notes else "")
