import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from app.contracts.voice import PacketHeader
from app.modules.voice.envelope import Packet, decode, encode


@st.composite
def packets(draw):
    kind = draw(st.sampled_from(["frame", "end", "abort"]))
    header = PacketHeader(type=kind, seq=draw(st.integers(0, 2**53)), session_id=draw(st.text()), stream_id="s")
    return Packet(header, draw(st.binary(min_size=640, max_size=640)) if kind == "frame" else b"")


def test_the_layout_is_length_json_pcm():
    data = encode(Packet(PacketHeader(type="frame", seq=7, session_id="S", stream_id="T"), b"\1" * 640))
    length = int.from_bytes(data[:4], "big")
    assert json.loads(data[4 : 4 + length]) == {
        "type": "frame",
        "seq": 7,
        "sample_rate": 16000,
        "channels": 1,
        "sample_width": 2,
        "session_id": "S",
        "stream_id": "T",
    }
    assert data[4 + length :] == b"\1" * 640


@given(packets())
def test_a_packet_survives_the_bus(packet):
    assert decode(encode(packet)) == packet


@given(packets(), st.data())
def test_a_packet_that_is_cut_or_padded_is_refused(packet, data):
    whole = encode(packet)
    for damaged in (whole[: data.draw(st.integers(0, len(whole) - 1))], whole + data.draw(st.binary(min_size=1))):
        with pytest.raises(ValueError, match=r"packet|PacketHeader"):
            decode(damaged)


@given(st.binary(max_size=60))
def test_noise_is_refused(body):
    with pytest.raises(ValueError, match="PacketHeader"):
        decode(len(body).to_bytes(4, "big") + body)
