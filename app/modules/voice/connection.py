"""One WebRTC connection. It lives on the replica that answered its offer, in one task that frees it all."""

import asyncio
import contextlib
import secrets
from typing import Literal

import av
from aiortc import MediaStreamTrack, RTCConfiguration, RTCIceServer, RTCPeerConnection, RTCSessionDescription
from aiortc.mediastreams import MediaStreamError
from aiortc.sdp import candidate_from_sdp

from app.contracts.base import Ack
from app.contracts.errors import NOT_FOUND, Refusal
from app.contracts.snapshots import ChatRef
from app.contracts.voice import (
    BAD_CANDIDATE,
    BAD_SDP,
    BAD_TOKEN,
    COMMAND_CONNECTION,
    ConnectionCommand,
    RtcAnswer,
    RtcOffer,
)
from app.modules.voice import candidates, strings
from app.modules.voice.service import Voice
from app.modules.voice.stream import Stream
from app.platform.identity.keys import Keys
from app.platform.identity.users import User
from app.platform.runtime import Wiring
from app.platform.tasks import Tasks
from app.platform.web.gate import REVOCATION_CHECK_S

_MAX_CANDIDATES = 64


async def answer(voice: Voice, user: User, chat: ChatRef, offer: RtcOffer) -> RtcAnswer:
    sdp, offered = _split_offer(offer.sdp)
    stream = await voice.open_stream(chat, "webrtc", offer.pause_ms, hold=offer.hold, send=offer.send)
    connection = _Connection(voice, user, stream)
    voice.tasks.spawn(connection.run(sdp, offered))
    return await connection.answered


def _split_offer(sdp: str) -> tuple[str, list[str]]:
    """Candidates are taken out, to be checked like those that trickle in.

    aioice is never told that they have ended: it would give up on a browser that hides its addresses, whose own
    checks are what reveals them.
    """
    lines = sdp.splitlines()
    sections = [line.split(" ")[0] for line in lines if line.startswith("m=")]
    if not sdp.startswith("v=0") or sections != ["m=audio"] or "a=fingerprint:" not in sdp:
        raise Refusal(BAD_SDP, strings.NOT_AN_AUDIO_OFFER())
    rest = [line for line in lines if not line.startswith(("a=candidate:", "a=end-of-candidates"))]
    return "\r\n".join([*rest, ""]), [line.removeprefix("a=") for line in lines if line.startswith("a=candidate:")]


class _Connection:
    def __init__(self, voice: Voice, user: User, stream: Stream) -> None:
        self._voice = voice
        self._user = user
        self._stream = stream
        self._token = secrets.token_urlsafe()
        # Without a list, even an empty one, aiortc asks a public STUN server.
        servers = [RTCIceServer(server.urls, server.username, server.credential) for server in voice.tuning.ice_servers]
        self._peer = RTCPeerConnection(RTCConfiguration(servers))
        self._candidates = 0
        self._over = asyncio.Event()
        self._ending: Literal["end", "abort"] | None = None
        """What the caller asked for. A connection that merely goes away asks for neither."""
        self.answered: asyncio.Future[RtcAnswer] = asyncio.get_running_loop().create_future()

    async def run(self, sdp: str, offered: list[str]) -> None:
        async with Wiring(self._voice.runtime.bus) as wiring:
            wiring.callback(self._stream.close)
            wiring.push_async_callback(self._peer.close)
            try:
                await wiring.serve(COMMAND_CONNECTION.to(self._stream.id), self._obey)
                track = await self._negotiate(sdp, offered)
            except Exception as error:
                if not self.answered.done():
                    self.answered.set_exception(error)
                return
            if self.answered.done():
                return  # the caller has gone
            local = self._peer.localDescription.sdp
            self.answered.set_result(RtcAnswer(sdp=local, connection_id=self._stream.id, token=self._token))
            async with Tasks() as tasks:
                tasks.spawn(self._listen(track)).add_done_callback(lambda _: self._over.set())
                if self._user.credential:
                    tasks.every(REVOCATION_CHECK_S, self._check_credential)
                await self._over.wait()
            if self._ending:
                await self._stream.stop(self._ending)
                return
            # A page that discards a phrase closes its end at once, and its `abort` arrives a moment later.
            self._stream.close()
            await self._stream.finished.wait()

    async def _negotiate(self, sdp: str, offered: list[str]) -> MediaStreamTrack:
        try:
            await self._peer.setRemoteDescription(RTCSessionDescription(sdp, "offer"))
            description = await self._peer.createAnswer()
        except Exception as error:  # aiortc's parser asserts, indexes and unpacks without checking
            reason = str(error)[:200].rstrip(".") or "a line is malformed"
            raise Refusal(BAD_SDP, strings.UNUSABLE_OFFER(reason=reason), details=reason) from None
        receivers = self._peer.getReceivers()
        if not receivers or receivers[0].track is None:
            raise Refusal(BAD_SDP, strings.SILENT_OFFER())
        runtime, tuning = self._voice.runtime, self._voice.tuning
        addresses = candidates.local_addresses(tuning, loopback_only=runtime.settings.auth == "none")
        candidates.gather_from(receivers[0].transport.transport._connection, addresses, tuning)
        for line in offered:
            await self._add_candidate(line)
        await self._peer.setLocalDescription(description)
        return receivers[0].track

    async def _listen(self, track: MediaStreamTrack) -> None:
        """A closed tab says nothing, so only the lack of packets tells."""
        with contextlib.suppress(MediaStreamError, TimeoutError):
            while True:
                async with asyncio.timeout(self._voice.tuning.rtc_timeout_s):
                    frame = await track.recv()
                if isinstance(frame, av.AudioFrame) and frame.samples:
                    await self._stream.send(frame)

    async def _check_credential(self) -> None:
        """The platform closes sockets when a key is revoked, but knows nothing of this connection."""
        if not await Keys(self._voice.runtime.database).still_valid({str(self._user.credential)}):
            self._abort()

    def _abort(self) -> None:
        self._ending = "abort"
        self._over.set()
        self._stream.phrases.drop_ended()

    async def _obey(self, command: ConnectionCommand) -> Ack:
        if command.user_id != self._user.id:
            raise Refusal(NOT_FOUND, strings.NO_SUCH_CONNECTION())
        if command.action == "abort":
            self._abort()
        elif command.action == "hang_up":
            self._ending = self._ending or "end"
            self._over.set()
        elif not secrets.compare_digest(command.token.encode(), self._token.encode()):
            raise Refusal(BAD_TOKEN, strings.WRONG_TOKEN())
        elif command.candidate:
            await self._add_candidate(command.candidate)
        return Ack()

    async def _add_candidate(self, line: str) -> None:
        try:
            candidate = candidate_from_sdp(line.removeprefix("candidate:"))
            usable = 0 <= candidate.port < 65_536 and 0 <= candidate.priority < 2**32
        except (AssertionError, ValueError):
            usable = False
        if not usable:
            raise Refusal(BAD_CANDIDATE, strings.MALFORMED_CANDIDATE())
        self._candidates += 1
        # Resolving a .local name would multicast on the server's network, where the browser seldom is.
        if self._candidates <= _MAX_CANDIDATES and not candidate.ip.endswith(".local"):
            candidate.sdpMLineIndex = 0
            await self._peer.addIceCandidate(candidate)
