"""How a session says no. A front end shows the message, and may choose a status by the class."""


class Refusal(Exception):
    """A request that cannot be granted. Its message is a sentence for the person who asked."""


class NotAllowed(Refusal):
    """This person may not do that, as when it is not their turn."""


class NotNow(Refusal):
    """It does not fit the game as it now stands, as with a click on an earlier position."""


class NotFound(Refusal):
    """There is no such table, link or draft."""


class Damaged(Refusal):
    """What was stored can no longer be opened."""


class TooMany(Refusal):
    """A limit on the number of tables or drafts has been reached."""
