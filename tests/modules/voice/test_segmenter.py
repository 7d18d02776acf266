import pytest
from hypothesis import given
from hypothesis import strategies as st

from app.modules.voice.segmenter import WINDOW_BYTES, Segmenter
from app.modules.voice.service import find_speech_model
from app.modules.voice.settings import VoiceSettings
from app.modules.voice.vad import Detector, SpeechModel
from tests.modules.voice.harness import clip, silence, white_noise


def drawn(picture):
    """One 32 ms window for each sign: `#` is speech, `-` a dip in it, `.` silence."""
    return b"".join(sign.encode() * WINDOW_BYTES for sign in picture)


def cues(picture, max_phrase_s=30, pause_ms=700):
    segmenter = Segmenter(lambda window: {"#": 0.9, "-": 0.4}.get(chr(window[0]), 0.0), pause_ms, max_phrase_s)
    found = [*segmenter.feed(drawn(picture)), *segmenter.finish()]
    return [(cue.kind, cue.pcm[::WINDOW_BYTES].decode()) for cue in found if cue.kind != "grew"]


def heard(pcm, model):
    segmenter = Segmenter(Detector(model), 700, 30)
    return [cue.pcm for cue in [*segmenter.feed(pcm), *segmenter.finish()] if cue.kind == "ended"]


@pytest.fixture(scope="module")
def silero():
    return SpeechModel(find_speech_model(VoiceSettings()))


def test_the_early_decode_gets_the_same_audio_as_the_final_with_pre_roll():
    phrase = "." * 12 + "#####" + "." * 7
    assert cues("." * 40 + "#####" + "." * 40) == [("paused", phrase), ("ended", phrase)]


def test_speech_that_resumes_stays_one_phrase():
    found = cues("####" + "." * 15 + "####" + "." * 30)
    assert [kind for kind, _ in found] == ["paused", "resumed", "paused", "ended"]
    assert found[-1][1] == "####" + "." * 15 + "####" + "." * 7


def spoken(found):
    return [(kind, audio.strip(".")) for kind, audio in found if kind in ("parted", "ended")]


def test_no_pause_ends_a_held_phrase_and_no_part_holds_a_long_one():
    found = cues("####" + "." * 80 + "#####" + "." * 900, pause_ms=None)
    assert spoken(found) == [("parted", "####"), ("parted", "#####"), ("ended", "")]


def test_a_long_pause_ends_a_phrase_of_parts_and_a_click_does_not_prolong_it():
    found = cues("####" + "." * 80 + "#####" + "." * 50 + "#" + "." * 50 + "######", pause_ms=3000)
    assert spoken(found) == [("parted", "####"), ("parted", "#####"), ("ended", ""), ("ended", "######")]


def test_a_held_phrase_outlasts_the_longest_part():
    found = cues("#" * 50 + "-" + "#" * 30, max_phrase_s=2, pause_ms=None)
    assert spoken(found) == [("parted", "#" * 50 + "-"), ("ended", "#" * 30)]


def test_a_click_is_no_phrase():
    assert cues("...##" + "." * 30) == []


def test_a_long_phrase_is_split_at_its_quietest_moment():
    assert cues("#" * 50 + "-" + "#" * 30, max_phrase_s=2) == [("ended", "#" * 50 + "-"), ("ended", "#" * 30)]


@given(st.lists(st.tuples(st.integers(3, 150), st.integers(0, 40)), max_size=6))
def test_no_speech_is_lost_or_repeated_and_no_phrase_is_too_long(stretches):
    picture = "".join("#" * speech + "." * pause for speech, pause in stretches)
    phrases = [audio for kind, audio in cues(picture, max_phrase_s=2) if kind == "ended"]
    assert "".join(phrases).count("#") == picture.count("#")
    assert all(len(phrase) * 0.032 <= 2 for phrase in phrases)


@given(st.lists(st.tuples(st.integers(0, 12), st.integers(0, 30)), max_size=4), st.integers(0, WINDOW_BYTES - 1))
def test_less_audio_than_the_slack_completes_no_pause(stretches, unread):
    segmenter = Segmenter(lambda window: float(window[0] == ord("#")), 700, 30)
    list(segmenter.feed(drawn("".join("#" * speech + "." * pause for speech, pause in stretches)) + bytes(unread)))

    assert list(segmenter.feed(bytes(max(segmenter.slack_ms - 1, 0) * 32))) == []


def test_windows_read_together_get_the_probabilities_that_they_get_alone(silero):
    speech = clip("route_svo_ru", 16000)[: 60 * WINDOW_BYTES]
    alone, together = Detector(silero), Detector(silero)

    expected = [alone(speech[at : at + WINDOW_BYTES]) for at in range(0, len(speech), WINDOW_BYTES)]
    found = together.each_window(speech[: 7 * WINDOW_BYTES]) + together.each_window(speech[7 * WINDOW_BYTES :])
    assert found == pytest.approx(expected, abs=1e-4)
    assert min(found) < 0.5 < max(found)


@pytest.mark.parametrize("lead_in_s", [0, 1])
@pytest.mark.parametrize("name", ["yes_ru", "route_svo_ru", "route_svo_en"])
def test_silero_hears_speech_whole_even_from_the_first_frame(silero, name, lead_in_s):
    speech = clip(name, 16000)
    (phrase,) = heard(silence(lead_in_s, 16000) + speech + silence(1, 16000), silero)
    assert speech in phrase


@pytest.mark.parametrize("sound", [silence, white_noise])
def test_silero_hears_no_speech_in(silero, sound):
    assert heard(sound(5, 16000), silero) == []
