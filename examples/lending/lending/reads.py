from app.kit import World
from lending.base import extension
from lending.data import BOOKS


@extension.read
async def books_search(world: World, words: str = "") -> list[dict[str, str | int]]:
    """The books whose title holds the words, with the copies left."""
    books = (await world.all(BOOKS)).values()
    return [{"title": book.title, "left": book.left} for book in books if words.casefold() in book.title.casefold()]
