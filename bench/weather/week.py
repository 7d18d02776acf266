"""A week of world refreshes on a fast clock: the database's size and the process's memory, day by day.

python -m bench.weather.week metars.cache.csv.gz [MINUTES_BETWEEN_REFRESHES]
"""

import asyncio
import sys
import time
from datetime import UTC, datetime, timedelta
from pathlib import Path

import psutil
import psycopg
from sqlalchemy import text

from app.bootstrap import open_host
from app.features.weather.data import FEEDS, WEATHER
from app.features.weather.refresh import refresh
from app.features.weather.settings import WeatherSettings
from app.modules.domain.pruning import prune
from app.settings import Settings
from bench.weather.world import Replay
from tests.support.postgres import start_postgres
from tests.support.weather import Mirror

_AGE = text("UPDATE records SET removed_at = removed_at - interval '1 hour' WHERE removed_at IS NOT NULL")
_SIZE = text("SELECT count(*), pg_total_relation_size('records') FROM records")


async def main(replay: Replay, step_minutes: int) -> None:
    start = datetime.now(UTC).replace(minute=0, second=0, microsecond=0) - timedelta(days=7)
    async with start_postgres() as postgres, Mirror() as mirror:
        url = postgres.new_database()
        settings = WeatherSettings(weather_url=mirror.url, weather_refresh_s=60)
        async with open_host(Settings(database_url=url)) as host:
            cpu_s = 0.0
            for hour in range(7 * 24):
                for minute in range(0, 60, step_minutes):
                    now = start + timedelta(hours=hour, minutes=minute)
                    replay.publish(mirror, now)
                    before = time.process_time()
                    await refresh(host, settings, now)
                    cpu_s += time.process_time() - before
                mirror.requests.clear()
                await host.sql.run(_AGE)
                await prune(host.sql, [WEATHER, FEEDS], host.keep)
                with psycopg.connect(url, autocommit=True) as connection:
                    connection.execute("VACUUM records")  # Autovacuum cannot keep up with this clock.
                if hour % 24 == 23:
                    [(rows, size)] = await host.sql.run(_SIZE)
                    memory, each = psutil.Process().memory_info().rss, cpu_s / (24 * 60 / step_minutes)
                    day = f"day {hour // 24 + 1}: {rows:,} rows, {size / 1e6:.1f} MB"
                    print(f"{day}; {memory / 1e6:.0f} MB resident; {each:.2f} s of CPU a refresh", flush=True)
                    cpu_s = 0


if __name__ == "__main__":
    asyncio.run(main(Replay(Path(sys.argv[1])), int(sys.argv[2]) if len(sys.argv) > 2 else 5))
