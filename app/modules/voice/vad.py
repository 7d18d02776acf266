"""Silero's voice activity detector, fed as audio arrives."""

from pathlib import Path

import numpy as np
import onnxruntime

_CONTEXT_SAMPLES = 64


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
        samples = np.concatenate([self._context, np.frombuffer(window, "<i2").astype(np.float32) / 32768])
        inputs = {"input": samples[np.newaxis], "h": self._h, "c": self._c}
        probability, self._h, self._c = self._session.run(None, inputs)
        self._context = samples[-_CONTEXT_SAMPLES:]
        return float(probability.item())
