"""An extension in one file, with the faults that one can have."""

from __future__ import annotations

from typing import Literal

from pydantic import BaseModel

from app.kit import ClientEvent, Dataset, Drawn, Extension, Prepared, Said, World

extension = Extension("fuel")


class Price(BaseModel):
    code: str
    euros: float


PRICES = extension.dataset(Dataset("prices", Price, key=lambda price: price.code, title=Said("Prices", "Цены")))
QUOTES = extension.dataset(Dataset("quotes", Price, key=lambda price: price.code, compared=False))
ORDERS = extension.dataset(Dataset("orders", Price, key=lambda price: price.code, per_user=True))


@extension.read
async def fuel_price(world: World, code: str, grade: Literal["jet", "avgas"] = "jet") -> dict[str, float]:
    """The price of a litre at an airport."""
    return {"euros": {"SVO": 1.5}[code]}


@extension.read
async def fuel_object(world: World) -> object:
    """Gives what is not JSON."""
    return object()


@extension.tool
async def fuel_pin(world: World) -> Drawn:
    """Draws something of its own."""
    return Drawn("pinned", [ClientEvent(command="PIN_PUMP", payload={"pump": 4})])


class Order(BaseModel):
    by: Literal["record", "list", "verdict"]


async def save(write, order, card):
    await write.put(Price(code=order.by, euros=0))


@extension.proposal(writes=ORDERS, save=save)
async def fuel_order(world: World, order: Order) -> Prepared[Order]:
    """Propose an order."""
    if order.by == "record":
        await world.get(PRICES, "SVO")
    elif order.by == "list":
        await world.all(PRICES)
    else:
        quote = await world.get(QUOTES, "SVO")
        world.verdict("price", Said("Fuel is dear." if quote and quote.euros > 2 else "Fuel is cheap."))
    return Prepared(order, title="Fuel")
