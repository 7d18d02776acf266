from app.kit import Example
from app.kit.examples import called, dialogue, ran

_NEAREST = ran("airports_nearest(limit=1)", [{"code": "TXD"}])

# The model leans towards what it read last, so the answer without a call is first.
EXAMPLES = [
    *dialogue(10, en=("Trace my route.", "To which airport?"), ru=("Начерти путь.", "До какого аэропорта?")),
    *dialogue(
        30,
        ran("route_preview('ZZY', speed_kmh=520)", {"error": "Unknown airport ZZY."}),
        en=("Time to ZZY at 520 km/h?", "There is no airport ZZY."),
        ru=("Время до ZZY при 520 км/ч?", "Аэропорт ZZY не найден."),
        dispensable=True,
    ),
    *dialogue(
        60,
        called("map_show_route", {"drawn": "route"}, code="LXI"),
        en=("Head for number two.", "I drew it, to LXI."),
        ru=("Веди во второй", "Маршрут до LXI на карте."),
        dispensable=True,
    ),
    *dialogue(
        70,
        ran("route_preview('PRG')", {"distance_km": 988}),
        en=("Distance to Prague?\n(Prague = PRG)", "988 km."),
        ru=("Сколько км до Праги?\n(Праги = PRG)", "988 км."),
    ),
    Example(
        place=90,
        language="en",
        question="Closest field? Plot it.",
        calls=[_NEAREST, called("map_show_route", {"drawn": "route"}, code="TXD")],
        answer="It is TXD. I drew it.",
        dispensable=True,
    ),
    Example(
        place=90,
        language="ru",
        question="Где ближе сесть?",
        calls=[_NEAREST],
        answer="Ближайший: TXD.",
        dispensable=True,
    ),
]
