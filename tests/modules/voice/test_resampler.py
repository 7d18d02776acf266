from fractions import Fraction
from itertools import pairwise

import av
import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from app.modules.voice.resampler import Resampler, pcm_frame

RATES = st.sampled_from([8000, 11025, 16000, 22050, 44100, 48000, 96000, 384000]) | st.integers(8000, 96000)


def tone(hertz, rate, seconds):
    return (10000 * np.sin(2 * np.pi * hertz * np.arange(int(rate * seconds)) / rate)).astype("<i2")


def resample(frames):
    resampler = Resampler()
    packets = [packet for frame in frames for packet in resampler.feed(frame)] + resampler.flush()
    assert {len(packet) for packet in packets} == {640}
    return np.frombuffer(b"".join(packets), "<i2")


@settings(max_examples=40)
@given(RATES, st.integers(200, 3000), st.sets(st.floats(0, 1), max_size=12))
def test_pitch_and_length_are_kept_however_the_input_is_cut(rate, hertz, cuts):
    samples = tone(hertz, rate, 0.25)
    edges = sorted({0, len(samples), *(int(cut * len(samples)) for cut in cuts)})
    result = resample(pcm_frame(samples[a:b].tobytes(), rate) for a, b in pairwise(edges))

    assert np.array_equal(result, resample([pcm_frame(samples.tobytes(), rate)]))
    assert len(result) == 13 * 320
    assert np.abs(result[100:3900].astype(int) - tone(hertz, 16000, 0.25)[100:3900]).max() < 300


def test_sound_above_8_khz_is_removed_not_folded_down():
    assert np.abs(resample([pcm_frame(tone(12000, 48000, 0.5).tobytes(), 48000)])[200:-400]).max() < 50


@pytest.mark.parametrize(("lost_packets", "seconds"), [(0, 0.04), (5, 0.14), (3000, 1.04)])
def test_lost_webrtc_packets_become_at_most_a_second_of_silence(lost_packets, seconds):
    def stereo(index):
        frame = av.AudioFrame.from_ndarray(np.full((1, 1920), 5000, "<i2"), format="s16", layout="stereo")
        frame.sample_rate, frame.pts, frame.time_base = 48000, index * 960, Fraction(1, 48000)
        return frame

    assert len(resample([stereo(0), stereo(1 + lost_packets)])) == round(seconds * 16000)


def test_the_rate_may_change_in_mid_stream():
    assert len(resample(pcm_frame(tone(440, rate, 0.1).tobytes(), rate) for rate in (48000, 8000))) == 3200
