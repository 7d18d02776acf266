"""For a dataset that is large enough to want a table of its own.

Its rows are never overwritten. A row holds from revision `added` until revision `removed`, so a snapshot reads its own
revision without a copy.
"""

from collections.abc import Mapping, Sequence
from typing import Any, Protocol

from sqlalchemy import (
    BigInteger,
    BindParameter,
    Column,
    ColumnElement,
    DateTime,
    Executable,
    MetaData,
    Row,
    Table,
    Update,
    func,
    or_,
    text,
)

metadata = MetaData(
    naming_convention={
        "pk": "%(table_name)s_pk",
        "ix": "%(table_name)s_%(column_0_N_name)s_ix",
        "uq": "%(table_name)s_%(column_0_N_name)s_uq",
        "fk": "%(table_name)s_%(column_0_N_name)s_fk",
    }
)
CURRENT = text("removed IS NULL")


class Sql(Protocol):
    """The pool, or one transaction.

    Code inside a transaction must use that transaction for every query: if it asked the pool for a second connection,
    transactions waiting on its locks could be holding them all.
    """

    async def run(self, statement: Executable, parameters: Mapping[str, Any] | None = None) -> Sequence[Row[Any]]: ...


def lifetime() -> list[Column[Any]]:
    return [
        Column("added", BigInteger, nullable=False),
        Column("removed", BigInteger),
        Column("removed_at", DateTime(timezone=True)),
    ]


def visible(table: Table, revision: int | BindParameter[int]) -> ColumnElement[bool]:
    return (table.c.added <= revision) & or_(table.c.removed.is_(None), table.c.removed > revision)


def retire(table: Table, revision: int) -> Update:
    """Ends the current rows; narrow it with `where`."""
    return table.update().where(table.c.removed.is_(None)).values(removed=revision, removed_at=func.now())
