"""The waiting round a chance to react: long enough to give nobody away, and never for ever."""

import asyncio
import random
import secrets
from collections.abc import Callable, Coroutine
from typing import Any

from ..runtime.presenting.scenes import Offer

# The least and the most, in a bot's pauses.
_PAUSES_FOR_AN_OFFER = 1, 3
Ending = Callable[[], Coroutine[Any, Any, None]]


class Pause:
    """While players may be reacting, all but the one who is asked see the game at the offer.

    It comes after every chance to react, taken or not, so that waiting gives nobody away.
    """

    def __init__(self, offer: Offer, bots_pause: float, then: Ending) -> None:
        self.offer, self.version = offer, secrets.token_hex(8)
        self.has_lasted = False
        seconds = bots_pause * random.uniform(*_PAUSES_FOR_AN_OFFER)
        self._timer = asyncio.create_task(self._wait(seconds, then))

    async def _wait(self, seconds: float, then: Ending) -> None:
        await asyncio.sleep(seconds)
        self.has_lasted = True
        await then()


class Countdown:
    """The time that a person has left to react in."""

    def __init__(self, seconds: float, then: Ending) -> None:
        self._seconds, self._clock = seconds, asyncio.get_running_loop().time
        self.renew()
        self._timer = asyncio.create_task(self._wait(then))

    def renew(self) -> None:
        self._deadline = self._clock() + self._seconds

    @property
    def left(self) -> float:
        return self._deadline - self._clock()

    async def _wait(self, then: Ending) -> None:
        while self.left > 0:
            await asyncio.sleep(self.left)
        await then()
