"""The WebRTC routes. Any replica may get a call; it goes over the bus to the one that holds the connection."""

import asyncio
import contextlib
import importlib
from typing import Annotated, Any
from uuid import UUID

from litestar import delete, get, post, websocket
from litestar.params import FromPath, FromQuery, JSONBody
from pydantic import Field, TypeAdapter

from app.contracts.base import Ack
from app.contracts.errors import NOT_FOUND, UNAVAILABLE, Refusal
from app.contracts.voice import (
    BAD_TOKEN,
    COMMAND_CONNECTION,
    ConnectionCommand,
    IceAuth,
    IceCandidate,
    IceSignal,
    RtcAnswer,
    RtcCapabilities,
    RtcOffer,
)
from app.modules.voice import sockets
from app.modules.voice.service import Voice
from app.modules.voice.sockets import Socket
from app.platform.web.access import USER, CallContext, Caller

_MESSAGES: TypeAdapter[IceAuth | IceSignal] = TypeAdapter(Annotated[IceAuth | IceSignal, Field(discriminator="type")])


@get("/core/rtc-capabilities", opt=USER, summary="Say how to connect a microphone")
async def capabilities(caller: Caller) -> RtcCapabilities:
    voice = caller.runtime.get(Voice)
    # The page starts its clock after this call, so loading libraries is not taken for a failure to connect.
    with contextlib.suppress(Refusal):
        await _load_webrtc(voice)
    return RtcCapabilities(enabled=voice.enabled, ice_servers=voice.tuning.ice_servers)


@post("/core/offer", opt=USER, status_code=200, summary="Open a WebRTC connection for speech")
async def offer(caller: Caller, data: JSONBody[RtcOffer]) -> RtcAnswer:
    voice = caller.runtime.get(Voice)
    chat = await caller.chat(data.session_id)
    await _load_webrtc(voice)
    from app.modules.voice.connection import answer

    return await answer(voice, caller.user, chat, data)


@delete("/core/ice/{connection_id:uuid}", opt=USER, status_code=200, summary="Hang up")
async def hang_up(caller: Caller, connection_id: FromPath[UUID], abort: FromQuery[bool] = False) -> Ack:
    """Finishes the phrase in progress, or with `abort` drops it."""
    return await _command(caller, connection_id, action="abort" if abort else "hang_up")


@websocket("/core/ice/{connection_id:uuid}", opt=USER)
async def ice_socket(socket: Socket, caller: Caller, connection_id: FromPath[UUID]) -> None:
    """The server's own candidates are all in its answer, so they trickle one way."""

    async def next_message() -> IceAuth | IceSignal:
        return sockets.parse(_MESSAGES, await sockets.receive(socket, caller.runtime.settings.socket_silence_s))

    async with sockets.accepted(socket):
        if not isinstance(auth := await next_message(), IceAuth):
            raise Refusal(BAD_TOKEN, "Send `auth` first, with the token from the answer to your offer.")
        await _command(caller, connection_id, action="signal", token=auth.token)
        await sockets.send(socket, {"type": "ready"})
        while True:
            if isinstance(signal := await next_message(), IceSignal) and signal.candidate:
                line = signal.candidate.candidate if isinstance(signal.candidate, IceCandidate) else signal.candidate
                await _command(caller, connection_id, action="signal", token=auth.token, candidate=line)


async def _load_webrtc(voice: Voice) -> None:
    await voice.prepare()
    await asyncio.to_thread(importlib.import_module, "app.modules.voice.connection")


async def _command(caller: CallContext, connection_id: UUID, **fields: Any) -> Ack:
    try:
        return await caller.bus.call(
            COMMAND_CONNECTION.to(str(connection_id)), ConnectionCommand(user_id=caller.user.id, **fields)
        )
    except Refusal as refusal:
        # Someone else's connection must look like one that does not exist.
        if refusal.code == NOT_FOUND or (refusal.code == UNAVAILABLE and caller.bus.connected):
            raise Refusal(NOT_FOUND, "There is no such connection, or it has ended. Send a new offer.") from None
        raise
