"""Which addresses and ports a WebRTC connection uses. aioice has no settings for them, so we gather for it."""

import asyncio
import contextlib
import random
import socket
from collections.abc import Sequence

from aioice import ice, stun
from aioice.candidate import Candidate, candidate_foundation, candidate_priority

from app.contracts.errors import UNAVAILABLE, Refusal
from app.modules.voice import strings
from app.modules.voice.settings import VoiceSettings

_LOOPBACK = "127.0.0.1"
_STUN_TIMEOUT_S = 2


def local_addresses(tuning: VoiceSettings, *, loopback_only: bool) -> list[str]:
    if tuning.rtc_addresses:
        return [str(address) for address in tuning.rtc_addresses]
    if tuning.rtc_announced_ip:
        return ["0.0.0.0" if tuning.rtc_announced_ip.version == 4 else "::"]
    return [_LOOPBACK] if loopback_only else [*ice.get_host_addresses(use_ipv4=True, use_ipv6=True), _LOOPBACK]


def gather_from(connection: ice.Connection, bind_to: Sequence[str], tuning: VoiceSettings) -> None:
    relayed = connection.get_component_candidates

    async def gather(component: int, addresses: list[str], timeout: int = _STUN_TIMEOUT_S) -> list[Candidate]:
        protocols = [
            protocol for address in bind_to if (protocol := await _listen(connection, address, component, tuning))
        ]
        if not protocols:
            raise Refusal(UNAVAILABLE, strings.NO_FREE_PORT())
        # Given no addresses, aioice asks only the TURN server.
        found = await asyncio.gather(
            relayed(component, [], timeout), *(_reflexive(connection, protocol) for protocol in protocols)
        )
        return [protocol.local_candidate for protocol in protocols] + [item for items in found for item in items]

    connection.get_component_candidates = gather  # type: ignore[method-assign]


async def _listen(
    connection: ice.Connection, address: str, component: int, tuning: VoiceSettings
) -> ice.StunProtocol | None:
    first, last = tuning.rtc_ports or (0, 0)
    endpoint = socket.socket(socket.AF_INET6 if ":" in address else socket.AF_INET, socket.SOCK_DGRAM)
    # At random, so that a port is seldom reused while the last browser's packets still arrive.
    for port in random.sample(range(first, last + 1), min(last + 1 - first, 1000)):
        with contextlib.suppress(OSError):
            endpoint.bind((address, port))
            break
    else:
        endpoint.close()
        return None
    _, protocol = await asyncio.get_running_loop().create_datagram_endpoint(
        lambda: ice.StunProtocol(connection), sock=endpoint
    )
    host = str(tuning.rtc_announced_ip or address)
    protocol.local_candidate = Candidate(
        foundation=candidate_foundation("host", "udp", address),
        component=component,
        transport="udp",
        priority=candidate_priority(component, "host"),
        host=host if (":" in host) == (":" in address) else address,
        port=endpoint.getsockname()[1],
        type="host",
    )
    connection._protocols.append(protocol)
    return protocol


async def _reflexive(connection: ice.Connection, protocol: ice.StunProtocol) -> list[Candidate]:
    if connection.stun_server and ":" not in protocol.local_candidate.host:
        with contextlib.suppress(OSError, KeyError, stun.TransactionError):
            async with asyncio.timeout(_STUN_TIMEOUT_S):
                return [(await ice.server_reflexive_candidate(protocol, connection.stun_server))[0]]
    return []
