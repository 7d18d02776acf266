"""`chat-agent import`. It works on the database directly, so a server may be running or not."""

import argparse

from app.commands import import_layer, import_timetables, import_weather
from app.platform.logs import configure_logs
from app.settings import Settings


def add_arguments(parser: argparse.ArgumentParser) -> None:
    kinds = parser.add_subparsers(dest="kind", required=True)
    flights = kinds.add_parser("flights", help="add or replace the flights of a table: all rows or none")
    import_timetables.add_flights_arguments(flights)
    airports = kinds.add_parser("airports", help="replace the airport catalogue, keeping local edits")
    import_timetables.add_airports_arguments(airports)
    import_layer.add_arguments(kinds.add_parser("layer", help="make or replace a map layer: all features or none"))
    import_weather.add_arguments(kinds.add_parser("weather", help="add METARs and TAFs: a bad one is skipped"))


def run(args: argparse.Namespace) -> int:
    settings = Settings()
    configure_logs(settings)
    if args.kind == "layer":
        import_layer.run(settings, args)
    elif args.kind == "weather":
        import_weather.run(settings, args.file)
    elif args.kind == "flights":
        import_timetables.run_flights(settings, args)
    else:
        import_timetables.run_airports(settings, args)
    return 0
