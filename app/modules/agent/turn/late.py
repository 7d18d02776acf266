"""What a turn needs and a start does not."""

from app.platform.imports import LateImport

QUESTIONS = LateImport("app.modules.agent.turn.question")
LOOP = LateImport("app.modules.agent.turn.loop")
"""It imports Pydantic AI, which would be a third of the start. A first model step does not wait for it."""
