"""PCM over a WebSocket: the input that works wherever the page does."""

from functools import partial
from typing import TYPE_CHECKING, Annotated

from litestar import websocket
from pydantic import Field, TypeAdapter

from app.contracts.errors import Refusal
from app.contracts.voice import BAD_FRAME, FRAME_TOO_LARGE, MAX_FRAME_BYTES, NOT_STARTED, Start, Stop
from app.modules.voice import sockets, strings
from app.modules.voice.service import Voice
from app.modules.voice.sockets import Socket
from app.platform.web.access import USER, Caller

if TYPE_CHECKING:
    from app.modules.voice.stream import Stream

_MESSAGES: TypeAdapter[Start | Stop] = TypeAdapter(Annotated[Start | Stop, Field(discriminator="type")])


@websocket("/audio/ws", opt=USER)
async def audio_socket(socket: Socket, caller: Caller) -> None:
    voice = caller.runtime.get(Voice)
    stream: Stream | None = None
    sample_rate = 0
    async with sockets.accepted(socket):
        try:
            while True:
                received = await sockets.receive(socket, caller.runtime.settings.socket_silence_s)
                message = received if isinstance(received, bytes) else sockets.parse(_MESSAGES, received)
                if isinstance(message, Start):
                    if stream:
                        stream.close()
                    stream = await voice.open_stream(
                        await caller.chat(message.session_id),
                        "websocket",
                        message.pause_ms,
                        hold=message.hold,
                        send=message.send,
                    )
                    stream.phrases.on_failure = partial(sockets.send_error, socket)
                    sample_rate = message.sample_rate
                    await sockets.send(socket, {"type": "ready", "stream_id": stream.id})
                elif stream is None:
                    raise Refusal(NOT_STARTED, strings.START_FIRST())
                elif isinstance(message, Stop):
                    await stream.stop(message.type)
                elif _checked(message):
                    await stream.send_pcm(message, sample_rate)
        finally:
            if stream:
                stream.close()


def _checked(frame: bytes) -> bytes:
    if len(frame) > MAX_FRAME_BYTES:
        raise Refusal(FRAME_TOO_LARGE, strings.FRAME_TOO_LARGE(size=len(frame), limit=MAX_FRAME_BYTES))
    if len(frame) % 2:
        raise Refusal(BAD_FRAME, strings.ODD_FRAME(size=len(frame)))
    return frame
