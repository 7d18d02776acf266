"""Accuracy and delay of the voice path."""
