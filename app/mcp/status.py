"""Whether each configured server is ready and accepts its key."""

import asyncio

from app.client.api import Unreachable
from app.contracts.base import Ack, JsonObject
from app.contracts.chats import Me
from app.contracts.errors import Refusal
from app.mcp.servers import Server, Servers


async def server_status(servers: Servers) -> list[JsonObject]:
    return await asyncio.gather(*map(_check, servers.by_name.values()))


async def _check(server: Server) -> JsonObject:
    status = {"name": server.name, "url": server.api.url}
    try:
        me = await server.api.get("/core/me", Me)
        await server.api.get("/health/ready", Ack)
    except (Refusal, Unreachable) as error:
        return status | {"ok": False, "problem": str(error)}
    return status | {"ok": True, "user": me.name, "role": me.role}
