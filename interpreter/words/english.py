"""English grammar for the names that authors give, such as `army`, `can_bet` or `deck_empty`.

This is the only module that looks at the letters of a word to decide what to write. It is given
an author's names and labels, and never a sentence that we have made.
"""

import re

# For one and for several, and then the same denied.
_VERBS = {
    "is": ("is", "are", "is not", "are not"),
    "has": ("has", "have", "does not have", "do not have"),
    "can": ("can", "can", "cannot", "cannot"),
    "may": ("may", "may", "may not", "may not"),
    "must": ("must", "must", "need not", "need not"),
}
_STATE = re.compile(r"\w+(ed|en)|over|up|out|done|left|empty|open")
# A plural whose singular lacks only the final 's'.
SIMPLE_PLURAL = r"[^\W\d]{2,}[^\Wsui]s\b"


def plural(noun: str) -> str:
    if re.search(r"\bdie$", noun):
        return f"{noun[:-3]}dice"
    if re.search("[^aeiou]y$", noun):
        return f"{noun[:-1]}ies"
    return f"{noun}es" if noun.endswith(("s", "x", "ch", "sh")) else f"{noun}s"


def singular(noun: str) -> str:
    return f"{noun[:-3]}y" if re.search("..[^aeiou]ies$", noun) else noun[:-1]


def is_plural(noun: str) -> bool:
    """Of 'tricks', and of 'cards in reserve', by its head."""
    head = re.split(r" (?:of|in|with|that|whose|who|for|after|before)\b|,", noun)[0]
    return head.endswith("s") and not head.endswith(("ss", "us", "'s"))


def indefinite(noun: str) -> str:
    return f"{'an' if noun[:1] in 'aeiou' else 'a'} {noun}"


def as_noun(zone: str) -> str:
    """A zone called 'played' or 'discard' is a pile of those."""
    is_a_verb = zone == "discard" or (len(zone) > 4 and re.search(r"[^e]ed([_ ]up)?$", zone))
    return zone.replace("_", " ") + (" pile" if is_a_verb else "")


def without_number(noun: str) -> str:
    """A phase called 'one hand' is a hand."""
    return noun.removeprefix("one ")


def with_preposition(noun: str) -> str:
    """'total' and 'total of' both become 'total of'."""
    return noun if noun.endswith((" of", " in", " for")) else f"{noun} of"


def predicate(words: str, is_plural_verb: bool, is_of_several: bool, holds: bool) -> str:
    """What a name says of its subject: 'is wild', 'can bet', 'do not match', 'are kings'."""
    first, _, rest = words.partition(" ")
    form = is_plural_verb + 2 * (not holds)
    if first in _VERBS:
        return f"{_VERBS[first][form]} {rest}".strip()
    if is_plural(first):
        stem = first[:-2] if re.search("(ch|sh|ss|x)es$", first) else first[:-1]
        return f"{(first, stem, f'does not {stem}', f'do not {stem}')[form]} {rest}".strip()
    is_a_noun = first in ("a", "an")
    return f"{_VERBS['is'][form]} {plural(rest) if is_of_several and is_a_noun else words}"


def statement(name: str, holds: bool) -> str:
    """'deck empty' says that the deck is empty. For a name that makes no statement, it is ''."""
    *subject, last = name.split() or [name]
    if subject and subject[0] in ("can", "may", "must"):
        return f"you {predicate(name, True, False, holds)}"
    if subject[:1] == ["is"]:
        return f"it {predicate(name, False, False, holds)}"
    if subject and subject[0] not in _VERBS and _STATE.fullmatch(last):
        noun = " ".join(subject)
        return f"the {noun} {_VERBS['is'][is_plural(noun) + 2 * (not holds)]} {last}"
    return ""


def denied(label: str) -> str:
    """'hearts are broken' becomes 'hearts are not broken'. It is '' if there is no such verb."""
    text, found = re.subn(r"\b(is|are|has|have)\b", r"\1 not", label, count=1)
    if not found:
        text, found = re.subn(r"\bcan\b", "cannot", label, count=1)
    return text if found else ""
