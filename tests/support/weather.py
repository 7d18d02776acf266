"""Reports dated from the present, and a mirror of NOAA's two files on loopback."""

import gzip
import hashlib
from datetime import UTC, datetime, timedelta

import aiohttp
from aiohttp import web

METARS, TAFS = "metars.cache.csv.gz", "tafs.cache.xml.gz"
FINE, FOG = "27005KT 9999 FEW040", "00000KT 0400 FG VV001"


def metar(station, weather=FINE, minutes_ago=10, now=None):
    time = (now or datetime.now(UTC)) - timedelta(minutes=minutes_ago)
    return f"METAR {station} {time:%d%H%M}Z {weather} 12/08 Q1015"


def period(start_hours, end_hours, now=None):
    """In whole hours from the start of this one."""
    start, end = ((now or datetime.now(UTC)) + timedelta(hours=hours) for hours in (start_hours, end_hours))
    return f"{start:%d%H}/{end:%d%H}"


def taf(station, weather=FINE, minutes_ago=50, now=None):
    time = (now or datetime.now(UTC)) - timedelta(minutes=minutes_ago)
    return f"TAF {station} {time:%d%H%M}Z {period(-1, 24, now)} {weather}"


def in_hours(hours):
    return (datetime.now(UTC) + timedelta(hours=hours)).isoformat(timespec="minutes")


async def paste(user, *reports):
    form = aiohttp.FormData()
    form.add_field("file", "\n".join(reports).encode(), filename="reports.txt")
    return await user.ok("POST", "/core/domain/weather/import", data=form)


def metar_file(rows):
    """Each row is a report's text, its time, a latitude and a longitude."""
    lines = [f'"{raw}",{raw.split()[1]},{time:%Y-%m-%dT%H:%M:00Z},{lat},{lon}' for raw, time, lat, lon in rows]
    return gzip.compress(
        "\n".join(["raw_text,station_id,observation_time,latitude,longitude", *lines]).encode(), 1, mtime=0
    )


def taf_file(rows):
    tafs = "".join(
        f"<TAF><raw_text><![CDATA[{raw}]]></raw_text><issue_time>{time:%Y-%m-%dT%H:%M:00Z}</issue_time>"
        f"<latitude>{lat}</latitude><longitude>{lon}</longitude></TAF>"
        for raw, time, lat, lon in rows
    )
    return gzip.compress(f"<response><data>{tafs}</data></response>".encode(), 1, mtime=0)


class Mirror:
    """An async context manager. A value in `files` is the content, or a handler that answers in its place."""

    def __init__(self):
        self.files, self.requests = {}, []

    def publish(self, now, weather=FINE, minutes_ago=10):
        time = now - timedelta(minutes=minutes_ago)
        self.files[METARS] = metar_file([(metar("UWKD", weather, 0, time), time, 55.6, 49.3)])
        self.files[TAFS] = taf_file([(taf("UWKD", weather, 0, time), time, 55.6, 49.3)])

    async def __aenter__(self):
        application = web.Application()
        application.router.add_get("/cache/{file}", self._serve)
        self._runner = web.AppRunner(application)
        await self._runner.setup()
        await web.TCPSite(self._runner, "127.0.0.1", 0).start()
        self.url = f"http://127.0.0.1:{self._runner.addresses[0][1]}/cache"
        return self

    async def __aexit__(self, *_):
        await self._runner.cleanup()

    async def _serve(self, request):
        self.requests.append(request)
        if (content := self.files.get(request.match_info["file"])) is None:
            raise web.HTTPNotFound
        if callable(content):
            return await content(request)
        etag = f'"{hashlib.sha256(content).hexdigest()}"'
        if request.headers.get("If-None-Match") == etag:
            return web.Response(status=304)
        return web.Response(body=content, content_type="application/gzip", headers={"ETag": etag})
