"""Audio of any rate and layout into 20 ms packets of 16 kHz mono."""

import av
import numpy as np

from app.contracts.voice import PACKET_BYTES, SAMPLE_RATE

_MIN_GAP_S = 0.005
_MAX_GAP_S = 1.0


def pcm_frame(pcm: bytes, sample_rate: int) -> av.AudioFrame:
    frame = av.AudioFrame.from_ndarray(np.frombuffer(pcm, "<i2").reshape(1, -1), format="s16", layout="mono")
    frame.sample_rate = sample_rate
    return frame


class Resampler:
    """The result does not depend on how the input is cut into frames."""

    def __init__(self) -> None:
        self._converter: av.AudioResampler | None = None
        self._source: tuple[int, str, str] | None = None
        self._next_time: float | None = None
        self._pcm = bytearray()

    def feed(self, frame: av.AudioFrame) -> list[bytes]:
        """A jump in the frames' timestamps is lost audio. Silence takes its place, so that pauses keep their length."""
        if (time := frame.time) is not None:
            if self._next_time is not None and (gap := time - self._next_time) > _MIN_GAP_S:
                self._pcm += bytes(round(min(gap, _MAX_GAP_S) * SAMPLE_RATE) * 2)
            self._next_time = time + frame.samples / frame.sample_rate
            frame.pts = None
        # A WebRTC peer may change codec.
        if (source := (frame.sample_rate, frame.format.name, frame.layout.name)) != self._source:
            self._convert(None)
            # By default each one starts a thread for every core.
            self._converter, self._source = av.AudioResampler("s16", "mono", SAMPLE_RATE, threads=1), source
        self._convert(frame)
        return self._whole_packets()

    def flush(self) -> list[bytes]:
        """What is left, padded with silence. Feeding may go on afterwards."""
        self._convert(None)
        self._converter = self._source = None
        self._pcm += bytes(-len(self._pcm) % PACKET_BYTES)
        return self._whole_packets()

    def _convert(self, frame: av.AudioFrame | None) -> None:
        for converted in self._converter.resample(frame) if self._converter else ():
            # Raw planes are padded.
            self._pcm += converted.to_ndarray().tobytes()

    def _whole_packets(self) -> list[bytes]:
        whole = len(self._pcm) - len(self._pcm) % PACKET_BYTES
        packets = [bytes(self._pcm[start : start + PACKET_BYTES]) for start in range(0, whole, PACKET_BYTES)]
        del self._pcm[:whole]
        return packets
