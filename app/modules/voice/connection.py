"""One WebRTC connection. It lives on the replica that answered its offer, in one task that frees it all."""

import asyncio
import contextlib
import secrets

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
from app.modules.voice import candidates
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
    connection = _Connection(voice, user, await voice.open_stream(chat, "webrtc", offer.pause_ms))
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
        raise Refusal(BAD_SDP, "`sdp` must be a WebRTC offer with one audio track and nothing else.")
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
        self._aborted = False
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
            await self._stream.stop("abort" if self._aborted else "end")

    async def _negotiate(self, sdp: str, offered: list[str]) -> MediaStreamTrack:
        try:
            await self._peer.setRemoteDescription(RTCSessionDescription(sdp, "offer"))
            description = await self._peer.createAnswer()
        except Exception as error:  # aiortc's parser asserts, indexes and unpacks without checking
            reason = str(error)[:200].rstrip(".") or "a line is malformed"
            raise Refusal(BAD_SDP, f"`sdp` cannot be used: {reason}. Send a browser's offer unchanged.") from None
        receivers = self._peer.getReceivers()
        if not receivers or receivers[0].track is None:
            raise Refusal(BAD_SDP, "The offer sends no audio. Add the microphone's track before creating it.")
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
            self._aborted = True
            self._over.set()

    async def _obey(self, command: ConnectionCommand) -> Ack:
        if command.user_id != self._user.id:
            raise Refusal(NOT_FOUND, "There is no such connection.")
        if command.action != "signal":
            self._aborted |= command.action == "abort"
            self._over.set()
        elif not secrets.compare_digest(command.token.encode(), self._token.encode()):
            raise Refusal(BAD_TOKEN, "The token is wrong. Use the one from the answer to your offer.")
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
            raise Refusal(BAD_CANDIDATE, "An ICE candidate is malformed. Send the browser's `candidate` unchanged.")
        self._candidates += 1
        # Resolving a .local name would multicast on the server's network, where the browser seldom is.
        if self._candidates <= _MAX_CANDIDATES and not candidate.ip.endswith(".local"):
            candidate.sdpMLineIndex = 0
            await self._peer.addIceCandidate(candidate)
