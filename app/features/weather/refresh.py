"""Keeps the weather fresh. A replica claims a file's turn in the database before it asks for it, so only one does.

A download that fails changes no report, and an old report never replaces a newer one.
"""

import hashlib
from datetime import UTC, datetime, timedelta

import structlog

from app.contracts.errors import Problem
from app.features.weather import metrics
from app.features.weather.data import FEEDS, Feed, store
from app.features.weather.download import METARS, TAFS, TIMEOUT_S, fetch, outdated
from app.features.weather.settings import WeatherSettings
from app.features.weather.status import weather_status
from app.kit import Host, Refusal, World

log = structlog.get_logger()

_LONGEST_BACK_OFF_S = 1800
_FORGET_AFTER = timedelta(days=7)


async def keep_fresh(host: Host) -> None:
    await refresh(host, host.service(WeatherSettings), datetime.now(UTC))
    metrics.show(await weather_status(await host.world()))


async def refresh(host: Host, settings: WeatherSettings, now: datetime) -> None:
    """Fetches the files that are due, one after the other."""
    if (url := settings.base_url) is None:
        return
    for file in (METARS, TAFS):
        if feed := await _claim(host, file, url, settings.interval_s, now):
            outcome = await _download(host, feed, url, settings.interval_s, now)
            async with host.write(FEEDS) as write:
                await write.put(outcome)


def address_of(url: str) -> str:
    return hashlib.sha256(url.encode()).hexdigest()[:16]


async def _claim(host: Host, file: str, url: str, interval_s: float, now: datetime) -> Feed | None:
    async def due(world: World) -> Feed | None:
        feed = await world.get(FEEDS, file)
        if feed is None or feed.address != address_of(url):
            return Feed(file=file, address=address_of(url))
        return feed if feed.next_at is None or feed.next_at <= now else None

    if not await due(await host.world()):
        return None
    async with host.write(FEEDS) as write:
        if feed := await due(write.world):
            # If this replica dies, another takes the next turn.
            await write.put(feed.model_copy(update={"next_at": now + timedelta(seconds=max(interval_s, TIMEOUT_S))}))
        return feed


async def _download(host: Host, feed: Feed, url: str, interval_s: float, now: datetime) -> Feed:
    started, wait_s, learnt = datetime.now(UTC), interval_s, dict[str, object]()
    problem: Problem | None
    try:
        fetched = await fetch(url, feed, now)
    except Refusal as refusal:
        problem = refusal.problem
        back_off_s = min(interval_s * 2 ** min(feed.failures, 12), _LONGEST_BACK_OFF_S)
        wait_s = max(interval_s, back_off_s, refusal.extra.get("retry_after_s", 0))
    else:
        problem = outdated(fetched, feed, now)
        if fetched.reading:
            changed, _ = await store(host, fetched.reading.reports.values(), None if problem else now - _FORGET_AFTER)
            metrics.STORED.inc(changed)
            metrics.SKIPPED.inc(fetched.reading.skipped)
        if problem is None:
            learnt = {"etag": fetched.etag, "last_modified": fetched.last_modified, "newest_at": fetched.newest_at}
    metrics.DOWNLOADS.labels(feed.file, problem.code if problem else "ok").inc()
    if problem:
        log.warning("the weather was not refreshed", reason=problem.message, details=problem.details)
    return feed.model_copy(
        update={
            **learnt,
            "tried_at": now,
            "succeeded_at": feed.succeeded_at if problem else now,
            # From the end of this request, so that two are never closer than the interval.
            "next_at": now + (datetime.now(UTC) - started) + timedelta(seconds=wait_s),
            "failures": feed.failures + 1 if problem else 0,
            "problem": problem,
        }
    )
