"""What people think of an answer."""

from datetime import datetime
from typing import Annotated, Literal

from pydantic import Field

from app.contracts.base import Id, Message, Text

Rating = Literal["up", "down"]


class FeedbackBody(Message):
    session_id: Id
    rating: Rating
    note: Annotated[Text, Field(max_length=2000)] = ""
    send: bool = False
    """Lets admins read the note, this question and its answer. Otherwise they only count the rating."""


class Feedback(Message):
    request_id: str
    rating: Rating
    note: str
    send: bool


class ChatFeedback(Message):
    feedback: list[Feedback]


class SentTurn(Message):
    """A copy of one turn, and nothing else of its chat."""

    user: str
    question: str
    answer: str
    scenario: str
    """YAML for `chat-agent eval`."""


class SentFeedback(SentTurn):
    rating: Rating
    note: str
    given_at: datetime


class RatingCounts(Message):
    up: int
    down: int


class FeedbackReport(Message):
    last_week: RatingCounts
    last_month: RatingCounts
    all_time: RatingCounts
    sent: list[SentFeedback]
    """Newest first."""
    sent_total: int
