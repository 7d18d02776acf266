"""An audio packet on the bus: the length of a JSON header, the header, then PCM."""

from typing import NamedTuple

from app.contracts.voice import PACKET_BYTES, PacketHeader

_LENGTH_BYTES = 4


class Packet(NamedTuple):
    header: PacketHeader
    pcm: bytes = b""


def encode(packet: Packet) -> bytes:
    header = _checked(packet).header.model_dump_json().encode()
    return len(header).to_bytes(_LENGTH_BYTES, "big") + header + packet.pcm


def decode(data: bytes) -> Packet:
    """Raises ValueError for anything that `encode` would not have written."""
    end = _LENGTH_BYTES + int.from_bytes(data[:_LENGTH_BYTES], "big")
    if end > len(data):
        raise ValueError("the packet is shorter than its header")
    return _checked(Packet(PacketHeader.model_validate_json(data[_LENGTH_BYTES:end]), data[end:]))


def _checked(packet: Packet) -> Packet:
    expected = PACKET_BYTES if packet.header.type == "frame" else 0
    if len(packet.pcm) != expected:
        raise ValueError(f"a packet of type {packet.header.type} holds {expected} bytes, not {len(packet.pcm)}")
    return packet
