"""A *feature* is one small fact that a seat observes, packed into a number.

"The next seat has the ace of spades in its winnings" has the *subject* "winnings", the *aspect*
CONTENTS, a *whose* of 2, and the ace's face as its *item*. All but the item is the fact's *topic*.
"""

from ...runtime.core.keys import mixed
from ...runtime.core.subset import inlined

# An item is a face, a whole number or a label, which is a number that has no size.
_VALUE_BITS = 15
_LABEL, FACE, SIZE = 0, 1 << _VALUE_BITS, 2 << _VALUE_BITS
VALUES, ITEMS = (1 << _VALUE_BITS) - 1, (1 << _VALUE_BITS + 2) - 1
NO_ITEM = -1
WHOSE, ASPECT, _SUBJECT = 1 << 17, 1 << 22, 1 << 30
OWNERS = ASPECT - WHOSE
_SUBJECTS = (1 << 23) - 1

# The subjects that every game has. They lie above those of an Observable.
SEAT, POINTS, LEAD, TERMS, ACTION, LEGAL, EVENTS, CHANGE, GAIN, ADVICE, SHOWN = range(
    1 << 22, (1 << 22) + 11
)

# The aspects. Those of the second row are the first of a run, with one for each of its kind.
CONTENTS, COUNT, TOP, BACK, OWNER, SOURCE, INDEX, SAME, KNOWN_VALUE, HIDDEN, TOTAL, REST = range(12)
FELLOWS, RIVALS, BETTERS, RELATION, TERM, HINT, STATE, PLACE = 12, 16, 20, 32, 40, 48, 56, 64
PLACES = 64
# A SIZE is exact up to this, and then grows by one each time that the number grows by a quarter.
EXACT = 32
ZERO = 256


@inlined
def topic_of(subject: int, whose: int) -> int:
    return (subject & _SUBJECTS) * _SUBJECT + whose * WHOSE


@inlined
def within(topic: int, subject: int) -> int:
    """A topic for a subject as it bears on another topic."""
    return topic_of(mixed(topic // ASPECT, subject), 0) + topic % ASPECT


@inlined
def label(number: int) -> int:
    return _LABEL + (number & VALUES)


@inlined
def size(number: int) -> int:
    return SIZE + ZERO + number if -EXACT <= number <= EXACT else _large_size(number)


def _large_size(number: int) -> int:
    steps, left = EXACT, max(number, -number)
    while left > EXACT:
        steps, left = steps + 1, left - left // 5
    return SIZE + ZERO + (steps if number > 0 else -steps)
