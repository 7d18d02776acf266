"""How much weather there is, and whether it is being refreshed."""

import asyncio

from app.contracts.weather import Download, WeatherStatus
from app.features.weather.data import FEEDS, WEATHER, stations
from app.features.weather.settings import WeatherSettings
from app.kit import World


async def weather_status(world: World) -> WeatherStatus:
    source, revision = world.service(WeatherSettings).source, world.revision(WEATHER)
    if source is None and revision == 0:
        return WeatherStatus(state="off")
    feeds = (await world.all(FEEDS)).values() if source else ()
    downloads = [Download(**feed.model_dump(include=set(Download.model_fields))) for feed in feeds]
    metars, tafs, newest_at = await asyncio.to_thread((await stations(world)).count, world.now)
    status = WeatherStatus(
        state="ready",
        source=source,
        revision=revision,
        metars=metars,
        tafs=tafs,
        newest_at=newest_at,
        downloads=downloads,
    )
    if any(download.problem for download in downloads):
        return status.model_copy(update={"state": "failing"})
    return status if metars else status.model_copy(update={"state": "stale" if revision else "loading"})
