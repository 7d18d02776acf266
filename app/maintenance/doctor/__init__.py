"""Tries each thing that the app depends on. One failure never hides the checks that do not depend on it."""

from collections.abc import AsyncIterator

from app.maintenance.doctor.findings import Finding
from app.maintenance.doctor.models import examine_language_model, examine_transcription
from app.maintenance.doctor.services import examine_bus, examine_database
from app.maintenance.doctor.weather import examine_weather
from app.settings import Settings


async def examine(settings: Settings) -> AsyncIterator[Finding]:
    for part in (examine_database, examine_bus, examine_language_model, examine_transcription, examine_weather):
        async for finding in part(settings):
            yield finding
