"""Silero's voice activity detector, fed as audio arrives."""

from pathlib import Path

import numpy as np
import onnxruntime

_CONTEXT_SAMPLES, _WINDOW_SAMPLES = 64, 512


class SpeechModel:
    def __init__(self, path: Path) -> None:
        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads = options.inter_op_num_threads = 1
        self.session = onnxruntime.InferenceSession(path, options, providers=["CPUExecutionProvider"])


class Detector:
    """One stream's state. A window takes about 0.2 ms, which is less than handing it to a thread would."""

    def __init__(self, model: SpeechModel) -> None:
        self._session = model.session
        self._context = np.zeros(_CONTEXT_SAMPLES, np.float32)
        self._h = self._c = np.zeros((1, 1, 128), np.float32)

    def __call__(self, window: bytes) -> float:
        """The probability that 512 samples are speech."""
        return self.each_window(window)[0]

    def each_window(self, pcm: bytes) -> list[float]:
        """The model reads its rows in order, so one call gives what a call for each would, at less cost."""
        windows = np.frombuffer(pcm, "<i2").reshape(-1, _WINDOW_SAMPLES)
        rows = np.empty((len(windows), _CONTEXT_SAMPLES + _WINDOW_SAMPLES), np.float32)
        rows[:, _CONTEXT_SAMPLES:] = windows / 32768
        rows[0, :_CONTEXT_SAMPLES] = self._context
        rows[1:, :_CONTEXT_SAMPLES] = rows[:-1, -_CONTEXT_SAMPLES:]
        probabilities, self._h, self._c = self._session.run(None, {"input": rows, "h": self._h, "c": self._c})
        self._context = rows[-1, -_CONTEXT_SAMPLES:]
        return list(probabilities.ravel().tolist())
