"""Rebuilds the bundled airport catalogue.

    .venv/bin/python scripts/build_airports.py FOLDER

FOLDER holds airports.csv and runways.csv from https://ourairports.com/data/. Time zones come from the installed
`airportsdata` package.
"""

import argparse
from importlib.metadata import version
from pathlib import Path

import airportsdata

from app.aviation.airports import Airport
from app.aviation.ourairports import read_downloads, with_time_zones
from app.aviation.packed import PackedAirports, Source
from app.contracts.errors import Refusal

TARGET = Path(__file__).resolve().parent.parent / "app" / "aviation" / "data" / "airports.npz"


def time_zone_reference() -> tuple[list[Airport], Source]:
    airports = [
        Airport(icao, icao, row["name"], row["lat"], row["lon"], "small", country=row["country"], timezone=row["tz"])
        for icao, row in airportsdata.load().items()
    ]
    released = version("airportsdata")
    return airports, Source(
        name="airportsdata",
        provides="time zones",
        date=f"{released[:4]}-{released[4:6]}-{released[6:8]}",
        licence="MIT",
        url="https://github.com/mborsetti/airportsdata",
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("folder", type=Path)
    try:
        airports, sources = read_downloads(parser.parse_args().folder)
    except Refusal as refusal:
        raise SystemExit(str(refusal)) from None
    reference, zone_source = time_zone_reference()
    packed = PackedAirports.pack(with_time_zones(airports, reference), [*sources, zone_source])
    size = TARGET.write_bytes(packed.to_bytes())
    print(f"Wrote {len(packed):,} airports to {TARGET} ({size / 1e6:.1f} MB)")


if __name__ == "__main__":
    main()
