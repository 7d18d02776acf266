"""The world's weather at any time, made from one real METAR file. Its TAFs are made up, for three stations in five."""

import csv
import gzip
import re
from datetime import datetime, timedelta
from pathlib import Path

from tests.support.weather import METARS, TAFS, Mirror, metar_file, period, taf_file


class Replay:
    def __init__(self, path: Path) -> None:
        with gzip.open(path, "rt") as file:
            self.rows = list(csv.DictReader(file))

    def publish(self, mirror: Mirror, now: datetime) -> None:
        """Each station reports once an hour, at its own minute, and forecasts every six hours."""
        metars, tafs = [], []
        for at, row in enumerate(self.rows):
            time = now - timedelta(minutes=(now.minute - int(row["observation_time"][14:16])) % 60)
            raw = re.sub(r"\d{6}Z", f"{time:%d%H%M}Z", row["raw_text"].removeprefix("METAR "), count=1)
            metars.append((f"METAR {raw}", time, row["latitude"], row["longitude"]))
            if at % 5 < 3:
                issued = now.replace(minute=0) - timedelta(hours=(now.hour - at) % 6)
                raw = (
                    f"TAF {row['station_id']} {issued:%d%H%M}Z {period(1, 25, issued)} 27010KT 9999 SCT030 "
                    f"BECMG {period(4, 6, issued)} 31015G25KT TEMPO {period(8, 14, issued)} 3000 SHRA BKN012CB"
                )
                tafs.append((raw, issued, row["latitude"], row["longitude"]))
        mirror.files = {METARS: metar_file(metars), TAFS: taf_file(tafs)}
