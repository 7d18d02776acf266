"""The airports of any data revision: the bundled or an imported catalogue, under that revision's local edits."""

import asyncio

from sqlalchemy import select

from app.aviation.airports import Airport, AirportEdit
from app.aviation.catalogue import Catalogue, bundled_catalogue
from app.modules.domain.recent import Recent
from app.modules.domain.revisions import Revisions, current_revision
from app.modules.domain.sql import Sql
from app.modules.domain.tables import airport_edits, catalogues, retire, visible

_BUNDLED = 0


class Catalogues:
    """Ask only for committed revisions: they never change, which is what makes caching them safe."""

    def __init__(self) -> None:
        self._edited = Recent[int, Catalogue](8)
        self._unedited = Recent[int, Catalogue](2)
        self._loading = asyncio.Lock()

    async def current(self, sql: Sql) -> tuple[Catalogue, int]:
        revision = await current_revision(sql)
        return await self.at(sql, revision), revision

    async def at(self, sql: Sql, revision: int) -> Catalogue:
        if (catalogue := self._edited.get(revision)) is not None:
            return catalogue
        rows = await sql.run(select(airport_edits).where(visible(airport_edits, revision)))
        edits = {row.airport_id: AirportEdit.model_validate(row.edit) for row in rows}
        return self._edited.put(revision, (await self.unedited(sql, revision)).with_edits(edits))

    async def unedited(self, sql: Sql, revision: int) -> Catalogue:
        imports = await sql.run(select(catalogues.c.added).where(visible(catalogues, revision)))
        added = imports[0].added if imports else _BUNDLED
        if (catalogue := self._unedited.get(added)) is not None:
            return catalogue
        # Fetched before taking the lock, whose holder must not wait for a connection.
        stored = await sql.run(select(catalogues.c.content).where(catalogues.c.added == added))
        async with self._loading:
            if (catalogue := self._unedited.get(added)) is not None:
                return catalogue
            if stored:
                return self._unedited.put(added, await asyncio.to_thread(Catalogue.from_bytes, stored[0].content))
            return self._unedited.put(added, await asyncio.to_thread(bundled_catalogue))


def find_by_id(catalogue: Catalogue, airport_id: str) -> Airport | None:
    """`Catalogue.find` will not do: some airfields have another airport's IATA code for an id."""
    row = catalogue.packed.row_of_id(airport_id)
    airport = catalogue.find(airport_id if row is None else catalogue.packed.records.airport(row).code)
    return airport if airport and airport.id == airport_id else None


async def replace_catalogue(revisions: Revisions, catalogue: Catalogue) -> int:
    """Local edits are stored apart from it, so they carry over."""
    content = await asyncio.to_thread(catalogue.to_bytes)
    async with revisions.write() as write:
        await write.sql.run(retire(catalogues, write.revision))
        await write.sql.run(catalogues.insert().values(content=content, added=write.revision))
    return write.revision
