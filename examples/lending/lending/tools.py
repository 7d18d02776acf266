from app.kit import Drawn, Said, World, fact, result
from lending.base import extension
from lending.data import get_book


@extension.tool
async def book_show(world: World, title: str) -> Drawn:
    """Show a book's card to the user."""
    book = await get_book(world, title)
    card = result("book", book.title, facts=[fact(Said("Copies left", "Осталось"), book.left, "number")])
    return Drawn({"shown": book.title}, results=[card])
