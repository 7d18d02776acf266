"""Impatient admins, who hang up on a slow write and send a newer value. The values only grow, so an overwrite shows."""

import asyncio
import itertools
import random
from collections.abc import Awaitable, Callable
from dataclasses import dataclass, field
from functools import partial
from typing import Any

import aiohttp

from bench.chaos.workload import TEMPLATE
from tests.support.client import User
from tests.support.layers import upload

FLIGHTS = [f"CH{number}" for number in range(4)]
LAYER = "depots"
_PATIENCES_S = (0.7, 0.7, 15)
"""Some writes must get through on a busy machine too, or there would be nothing to overwrite."""
_Write = Callable[[User, int], Awaitable[tuple[int, Any]]]


@dataclass
class Editors:
    doors: list[User]
    chance: random.Random
    acknowledged: dict[str, list[int]] = field(default_factory=dict)
    """By flight or layer."""
    given_up: int = 0
    under_a_blow: asyncio.Event = field(default_factory=asyncio.Event)
    """Between blows they rest, or the run would be spent on cards that keep going stale."""

    async def prepare(self) -> None:
        status, body = await _import_layer(self.doors[0], 0)
        assert status == 200, body
        await self.doors[0].ok("PUT", "/core/domain/templates/delivery", body=TEMPLATE)

    async def run(self) -> None:
        """Until it is cancelled."""
        flights = (self._edit(flight, partial(_put_flight, flight)) for flight in FLIGHTS)
        await asyncio.gather(*flights, self._edit(LAYER, _import_layer))

    async def _edit(self, name: str, write: _Write) -> None:
        for value in itertools.count(1):
            writing = write(self.chance.choice(self.doors), value)
            try:
                if (await asyncio.wait_for(writing, self.chance.choice(_PATIENCES_S)))[0] == 200:
                    self.acknowledged.setdefault(name, []).append(value)
                    await self.under_a_blow.wait()
            except (TimeoutError, aiohttp.ClientError):
                self.given_up += 1
            await asyncio.sleep(self.chance.uniform(0.2, 2))


async def _put_flight(flight: str, door: User, minutes: int) -> tuple[int, Any]:
    body = {"to": "LED", "departure_in_minutes": 600, "travel_minutes": minutes, "buffer_minutes": 0}
    return await door.call("PUT", f"/core/domain/flights/{flight}", body=body)


async def _import_layer(door: User, litres: int) -> tuple[int, Any]:
    return await upload(door, LAYER, f"name,lat,lon,litres\nNorth,56.1,49.9,{litres}\n", description=str(litres))
