import pytest

from whisper_worker.prompts import prompt_for


@pytest.mark.parametrize(
    ("language", "prompt", "kept"),
    [
        ("ru", "Route to ZQJ.\nМаршрут до ZQJ.", "Маршрут до ZQJ."),
        ("en", "Route to ZQJ.\nМаршрут до ZQJ.", "Route to ZQJ."),
        ("ru", "ZQJ, XQQW", "ZQJ, XQQW"),
        ("uk", "Route.\nМаршрут.", "Route.\nМаршрут."),
    ],
)
def test_only_lines_in_the_spoken_alphabet_are_kept_if_there_are_any(language, prompt, kept):
    assert prompt_for(language, prompt) == kept
