"""Turns the script into 48 kHz audio with RHVoice and Piper, and adds noise. Speech is cached."""

import functools
import hashlib
import json
import os
import shutil
import subprocess
import tempfile
import zlib
from pathlib import Path

import av
import numpy as np

from bench.voice.script import Line, Noise

RATE = 48_000
LEAD_IN_S = 0.3
_PACKAGES = "apt-get install espeak-ng rhvoice rhvoice-russian rhvoice-english (RHVoice is in Debian's non-free)"


def speech(line: Line, cache_dir: Path) -> np.ndarray:
    """The voice alone, cut at its first and last sound."""
    path = cache_dir / "bench-voice" / f"{hashlib.sha256(f'{line.voice} {line.spoken}'.encode()).hexdigest()[:20]}.npy"
    if not path.exists():
        if not (shutil.which("RHVoice-test") and shutil.which("espeak-ng")):
            raise SystemExit(f"The clips need two speech synthesisers: {_PACKAGES}")
        samples = _piper(line, cache_dir) if line.voice.startswith("en_") else _rhvoice(line)
        loud = np.flatnonzero(np.abs(samples) > 0.02 * np.abs(samples).max())
        path.parent.mkdir(parents=True, exist_ok=True)
        np.save(path, (0.5 * samples[loud[0] : loud[-1]] / np.abs(samples).max()).astype(np.float16))
    return np.load(path).astype(np.float32)


def clip(line: Line, cache_dir: Path, tail_s: float) -> bytes:
    """PCM16 of a lead-in, the speech and `tail_s` of pause, with the line's noise under all three."""
    voice = speech(line, cache_dir)
    samples = np.pad(voice, (int(LEAD_IN_S * RATE), int(tail_s * RATE)))
    level = voice.std() / 10 ** (line.snr_db / 20)
    # The noise is drawn at one length, so that a clip sounds the same whatever its tail.
    return pcm(samples + level * noise(line.noise, 15 * RATE, zlib.crc32(line.name.encode()))[: len(samples)])


def noise(colour: Noise, length: int, seed: int) -> np.ndarray:
    """Unit loudness, with nothing under 50 Hz, where it would count without being heard."""
    if colour == "clean":
        return np.zeros(length)
    hertz = np.fft.rfftfreq(length, 1 / RATE)
    slope = {"white": 0, "pink": 0.5, "brown": 1}[colour]
    spectrum = np.fft.rfft(np.random.default_rng(seed).standard_normal(length))
    samples = np.fft.irfft(spectrum * (hertz >= 50) / np.maximum(hertz, 50) ** slope, length)
    return samples / samples.std()


def without_speech(seconds: int = 5) -> dict[str, bytes]:
    length = seconds * RATE
    time = np.arange(length) / RATE
    sounds = {"silence": np.zeros(length)}
    for colour in ("white", "pink", "brown"):
        for level in (0.01, 0.05, 0.2):
            sounds[f"{colour} noise at {level}"] = level * noise(colour, length, 1)
        sounds[f"bursts of {colour} noise"] = 0.2 * noise(colour, length, 2) * (time % 1 < 0.35)
    sounds["mains hum"] = sum(0.1 / n * np.sin(2 * np.pi * 50 * n * time) for n in range(1, 12))
    sounds["beeps"] = 0.3 * np.sin(2 * np.pi * 880 * time) * (time % 0.8 < 0.3)
    sounds["key clicks"] = 0.4 * noise("white", length, 3) * np.exp(-(time % 0.17) * 300)
    return {name: pcm(samples) for name, samples in sounds.items()}


def pcm(samples: np.ndarray) -> bytes:
    return (np.clip(samples, -1, 1) * 32767).astype("<i2").tobytes()


def _rhvoice(line: Line) -> np.ndarray:
    with tempfile.NamedTemporaryFile(suffix=".wav") as file:
        subprocess.run(["RHVoice-test", "-p", line.voice, "-o", file.name], input=line.spoken.encode(), check=True)
        with av.open(file.name) as container:
            return _resample(list(container.decode(audio=0)))


def _piper(line: Line, cache_dir: Path) -> np.ndarray:
    session, config = _piper_voice(line.voice, cache_dir)
    command = ["espeak-ng", "-q", "--ipa", "-v", config["espeak"]["voice"], line.spoken]
    phonemes = ", ".join(subprocess.check_output(command, text=True).strip().splitlines())
    ids = config["phoneme_id_map"]
    signs = "_".join(["^", *(sign for sign in phonemes if sign in ids), "?" if "?" in line.spoken else ".", "$"])
    tokens = np.array([[ids[sign][0] for sign in signs]])
    scales = np.array([0.667, 1, 0.8], np.float32)
    (samples,) = session.run(None, {"input": tokens, "input_lengths": np.array([tokens.size]), "scales": scales})
    frame = av.AudioFrame.from_ndarray(samples.reshape(1, -1), format="flt", layout="mono")
    frame.sample_rate = config["audio"]["sample_rate"]
    return _resample([frame])


@functools.cache
def _piper_voice(voice: str, cache_dir: Path):
    os.environ["ORT_DISABLE_TELEMETRY"] = "1"
    import onnxruntime
    from huggingface_hub import hf_hub_download

    name = f"en/{voice.replace('-', '/')}/{voice}.onnx"
    model, config = (
        hf_hub_download("rhasspy/piper-voices", f, cache_dir=cache_dir / "hub") for f in (name, name + ".json")
    )
    onnxruntime.set_seed(1)
    return onnxruntime.InferenceSession(model), json.loads(Path(config).read_text())


def _resample(frames: list[av.AudioFrame]) -> np.ndarray:
    resampler = av.AudioResampler("flt", "mono", RATE)
    return np.concatenate([out.to_ndarray()[0] for frame in [*frames, None] for out in resampler.resample(frame)])
