"""How long the search for fuel stops takes between random airports: python -m bench.fuel_stops"""

import random
import statistics
import time

from app.aviation.catalogue import bundled_catalogue
from app.aviation.trips.fuel_stops import Limits, NoWay, find_stops
from app.contracts.trips import Aircraft

PAIRS = 200
RANGES_KM = (500, 1000, 2222, 5000)
TARGET_P95_S = {True: 0.2, False: 1.0}


def measure(scheduled, pairs=PAIRS):
    """CPU seconds for each pair, and how many have no way. The first search also reads the catalogue."""
    catalogue = bundled_catalogue()
    ends = catalogue.scheduled_airports()
    draw = random.Random(1)
    seconds, blocked = [], 0
    for _ in range(pairs):
        aircraft = Aircraft(cruise_kmh=500, range_km=draw.choice(RANGES_KM))
        began = time.thread_time()
        found = find_stops(catalogue, *draw.sample(ends, 2), aircraft, Limits(scheduled=scheduled))
        seconds.append(time.thread_time() - began)
        blocked += isinstance(found, NoWay)
    return seconds, blocked


def main():
    print("| Fuel stops through | First | Median | p95 | Target p95 | Longest | Pairs with no way |")
    print("| --- | ---: | ---: | ---: | ---: | ---: | ---: |")
    for scheduled, name in ((True, "scheduled airports"), (False, "all airfields")):
        seconds, blocked = measure(scheduled)
        p95 = statistics.quantiles(seconds, n=20)[-1]
        figures = (seconds[0], statistics.median(seconds), p95, TARGET_P95_S[scheduled], max(seconds))
        print(f"| {name} | {' | '.join(f'{value * 1000:.0f} ms' for value in figures)} | {blocked} of {len(seconds)} |")


if __name__ == "__main__":
    main()
