from itertools import pairwise

import pytest
from hypothesis import given
from hypothesis import strategies as st

from app.modules.core.events.protocol import Conversation

SUBJECT = "nats.events.me"
COMMANDS = [
    b'CONNECT {"verbose": true}\r\n',
    b"PING\r\n",
    b"SUB nats.events.me 1\r\n",
    b"sub nats.events.me group 2\r\n",
    b"SUB nats.events.* 3\r\n",
    b"UNSUB 1\r\n",
    b"UNSUB 2 1\r\n",
    b"PUB nats.events.me 6\r\nPING\r\n\r\n",
    b"NONSENSE\r\n",
]


@given(st.lists(st.sampled_from(COMMANDS) | st.binary(max_size=12)), st.lists(st.integers(0, 200)))
def test_frames_may_be_split_anywhere(commands, cuts):
    data, whole, split = b"".join(commands), Conversation(SUBJECT), Conversation(SUBJECT)
    edges = [0, *sorted(cuts), len(data) + 200]
    assert b"".join(split.receive(data[a:b]) for a, b in pairwise(edges)) == whole.receive(data)
    assert split.deliver(b"{}") == whole.deliver(b"{}")


@pytest.mark.parametrize("subject", [b"nats.events.you", b"nats.events.*", b">", b"nats.llm.me"])
def test_only_ones_own_subject_is_heard(subject):
    conversation = Conversation(SUBJECT)
    assert conversation.receive(b"SUB %s 1\r\n" % subject).startswith(b"-ERR 'Permissions Violation")
    assert conversation.deliver(b"{}") == b""


def test_a_published_payload_is_refused_and_never_read_as_commands():
    answer = Conversation(SUBJECT).receive(b"PUB nats.events.me 6\r\nPING\r\n\r\nPING\r\n")
    assert answer == b"-ERR 'Permissions Violation for Publish to \"nats.events.me\"'\r\nPONG\r\n"


def test_unsub_with_a_count_ends_after_that_many():
    conversation = Conversation(SUBJECT)
    conversation.receive(b"SUB nats.events.me 7\r\nUNSUB 7 2\r\n")
    message = b"MSG nats.events.me 7 2\r\n{}\r\n"
    assert [conversation.deliver(b"{}") for _ in range(3)] == [message, message, b""]


def test_an_endless_line_breaks_the_connection():
    conversation = Conversation(SUBJECT)
    assert conversation.receive(b"x" * 5000).startswith(b"-ERR")
    assert conversation.broken
