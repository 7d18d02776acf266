from prometheus_client import Counter, Gauge

from app.contracts.weather import WeatherStatus

DOWNLOADS = Counter(
    "chat_agent_weather_downloads", "Downloads by this replica, by outcome: ok, or an error code", ["file", "outcome"]
)
STORED = Counter("chat_agent_weather_reports_stored", "Downloaded reports that were news")
SKIPPED = Counter("chat_agent_weather_reports_skipped", "Downloaded reports that could not be read")
_CURRENT = Gauge("chat_agent_weather_reports", "Reports that are current", ["kind"])
_NEWEST = Gauge("chat_agent_weather_newest_report_timestamp_seconds", "When the latest METAR was observed")
_FAILURES = Gauge("chat_agent_weather_download_failures", "Failed, cut or outdated downloads in a row", ["file"])
_SUCCEEDED = Gauge("chat_agent_weather_last_success_timestamp_seconds", "When a download was last good", ["file"])


def show(status: WeatherStatus) -> None:
    """From the database, so every replica gives the same figures, whichever of them fetched."""
    _CURRENT.labels("metar").set(status.metars)
    _CURRENT.labels("taf").set(status.tafs)
    _NEWEST.set(status.newest_at.timestamp() if status.newest_at else 0)
    for download in status.downloads:
        _FAILURES.labels(download.file).set(download.failures)
        _SUCCEEDED.labels(download.file).set(download.succeeded_at.timestamp() if download.succeeded_at else 0)
