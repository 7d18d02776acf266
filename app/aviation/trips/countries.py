"""Countries by ISO code or English name, from the list that comes with the time zone database (public domain)."""

from functools import cache
from importlib.resources import files

# OurAirports gives Kosovo a code that ISO has not, and the list calls two countries by rarer names.
_MORE = {"xk": "XK", "kosovo": "XK", "uk": "GB", "united kingdom": "GB", "usa": "US"}


def find_country(text: str) -> str | None:
    return _codes().get(" ".join(text.lower().split()))


@cache
def _codes() -> dict[str, str]:
    lines = (files("tzdata") / "zoneinfo" / "iso3166.tab").read_text(encoding="utf-8").splitlines()
    rows = [line.split("\t") for line in lines if not line.startswith("#")]
    return {word.lower(): code for code, name in rows for word in (code, name)} | _MORE
