import pytest

from app.contracts.masking import mask


@pytest.mark.parametrize(
    ("text", "secrets", "masked"),
    [
        ("key=abc.def, again abc.def", ["abc.def"], "key=********, again ********"),
        ("abcXdef", ["abc.def"], "abcXdef"),
        ("abcdef", ["abc", "abcdef"], "********"),
        ("log: first\nlog: second", ["first\nsecond"], "log: ********\nlog: ********"),
        ("nothing hidden", ["", " "], "nothing hidden"),
        ("postgresql://app:p@ss@db:5432/app", [], "postgresql://app:********@db:5432/app"),
        ("http://gpu:8000/v1 by a@example.org", [], "http://gpu:8000/v1 by a@example.org"),
        ("Authorization: Bearer ca_12_x-y", [], "Authorization: Bearer ********"),
        ("chat_agent_login=x_y-z; Path=/", [], "chat_agent_login=********; Path=/"),
    ],
)
def test_masking(text, secrets, masked):
    assert mask(text, secrets) == masked
