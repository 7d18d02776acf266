from collections.abc import Iterator

from pydantic import BaseModel

from app.kit import NOT_FOUND, Dataset, Phrase, Refusal, Said, World
from lending.base import extension

NO_BOOK = Phrase("no_book", "The shelf has no “{title}”.", "На полке нет книги «{title}».")
COPIES_LEFT = Phrase("copies_left", "Copies of “{title}” left: {left}.", "Осталось экземпляров «{title}»: {left}.")


class Book(BaseModel):
    title: str
    copies: int
    borrowers: list[str] = []

    @property
    def left(self) -> int:
        return self.copies - len(self.borrowers)


def _changes(world: World, old: Book | None, new: Book | None) -> Iterator[Said]:
    if new:
        yield COPIES_LEFT(title=new.title, left=new.left)


BOOKS = extension.dataset(
    Dataset(
        "books",
        Book,
        key=lambda book: book.title.casefold(),
        changes=_changes,
        initial=[Book(title="Dubliners", copies=3), Book(title="Middlemarch", copies=1)],
    )
)


async def get_book(world: World, title: str) -> Book:
    if book := await world.get(BOOKS, title.casefold()):
        return book
    raise Refusal(NOT_FOUND, NO_BOOK(title=title))
