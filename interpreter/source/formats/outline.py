"""Where the steps, the pieces and the mere wording are in a rule file's document."""

from collections.abc import Iterator

from ..base.document import Mapping, Node, Sequence, listed

# The keys under which a step holds other steps.
STEP_LISTS = ("do", "then", "else")
# The keys that say what a piece does.
ABILITIES = ("effect", "whenever", "gives")
# The keys that a `why` beside them explains.
EXPLAINED = (
    *("means", "by", "table", "else", "let"),
    *("when", "last_resort", "pick", "from", "one_of", "where", "count"),
)
# The keys that only say how a rule is put to players.
WORDING = frozenset(
    [
        *("about", "label", "why", "prompt", "text", "say", "quiet", "shown", "image", "colour"),
        *("shows", "sort_by", "headings", "back", "shape", "in_middle"),
    ]
)


def inner_steps(step: Node) -> list[Node]:
    lists = map(step.get, STEP_LISTS) if isinstance(step, Mapping) else ()
    return [inner for steps in lists for inner in listed(steps)]


def own_part(step: Node) -> Node:
    """The step without those inside it: for an `if`, just its condition."""
    if not isinstance(step, Mapping):
        return step
    own = {key: node for key, node in step.entries.items() if key not in STEP_LISTS}
    return Mapping(step.place, own, step.keys)


def is_news(step: Node) -> bool:
    """Whether it is a message that everyone gets, and so no rule."""
    return isinstance(step, Mapping) and bool(step.get("say")) and not step.get("to")


def rule_nodes(*roots: Node | None) -> Iterator[Node]:
    """These and all that is in them, keys too, but for the wording."""
    pending = list(filter(None, roots))
    for current in pending:
        yield current
        if isinstance(current, Mapping):
            for name, inner in current.entries.items():
                if name not in WORDING:
                    pending += [current.keys[name], inner]
        elif isinstance(current, Sequence):
            pending += current.items


def written_pieces(document: Mapping) -> Iterator[Mapping]:
    """Every place where a rule file gives attributes to pieces."""
    for _, component in document.section("components").sections():
        own = component.section("list")
        groups = [own.section("pieces") if own.scalar("file") else own]
        groups += [values for _, values in component.section("every").sections()]
        yield component.section("defaults")
        yield from (piece for group in groups for _, piece in group.sections())


def written_steps(document: Mapping) -> Iterator[Mapping]:
    """Every step that is not just a phase's name."""
    holders = [
        body
        for name in ("actions", "phases", "rules")
        for _, body in document.section(name).sections()
    ]
    pending = [document.get("play"), *(holder.get("do") for holder in holders)]
    for piece in written_pieces(document):
        triggers = (node for node in listed(piece.get("whenever")) if isinstance(node, Mapping))
        pending += [piece.get("effect"), *(trigger.get("do") for trigger in triggers)]
    for node in pending:
        for step in (step for step in listed(node) if isinstance(step, Mapping)):
            yield step
            pending += map(step.get, STEP_LISTS)
