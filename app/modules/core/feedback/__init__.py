"""Thumbs up or down on an answer, and a turn as a scenario for the evaluation."""
