"""An uploaded file as 16 kHz mono samples."""

import io

import av
import numpy as np
from numpy.typing import NDArray

from whisper_worker.errors import Rejected

RATE = 16_000
MAX_SECONDS = 1800
Samples = NDArray[np.float32]

# FFmpeg also reads playlists, which would have it open other files and URLs.
_CONTAINERS = "wav,mp3,ogg,flac,matroska,mov,aac"


def decode(data: bytes) -> Samples:
    parts: list[Samples] = []
    length = 0
    resampler = av.AudioResampler("flt", "mono", RATE)
    try:
        with av.open(
            io.BytesIO(data), "r", options={"format_whitelist": _CONTAINERS}, metadata_errors="ignore"
        ) as file:
            if not file.streams.audio:
                raise Rejected(400, "invalid_audio", "The file has no audio track.")
            for frame in file.decode(audio=0):
                for converted in resampler.resample(frame):
                    parts.append(converted.to_ndarray()[0])
                    length += converted.samples
                if length > MAX_SECONDS * RATE:
                    raise Rejected(413, "audio_too_long", f"The audio is over {MAX_SECONDS // 60} minutes. Split it.")
        parts += [converted.to_ndarray()[0] for converted in resampler.resample(None)]
    except (av.FFmpegError, ValueError, OSError):
        raise Rejected(
            400, "invalid_audio", "The file is damaged, or is not wav, mp3, ogg, webm, flac or m4a."
        ) from None
    samples: Samples = np.clip(np.nan_to_num(np.concatenate([np.zeros(0, np.float32), *parts])), -1, 1)
    return samples
