from app.kit import Example
from app.kit.examples import called, dialogue, ran

_NEAREST = ran("airports_nearest(limit=1)", [{"code": "TXD"}])

# The model leans towards what it read last, so the answer without a call is first.
EXAMPLES = [
    *dialogue(10, en=("Trace my route.", "To which airport?"), ru=("Начерти путь.", "До какого аэропорта?")),
    *dialogue(
        70,
        ran("route_preview('PRG')", {"distance_km": 988}),
        en=("Distance to Prague?\n(Prague = PRG)", "988 km."),
        ru=("Сколько км до Праги?\n(Праги = PRG)", "988 км."),
        dispensable=True,
    ),
    *dialogue(
        72,
        ran("route_preview('TLL', origin='GDN')", {"distance_km": 686}),
        en=("Gdansk to Tallinn?\n(Gdansk = GDN; Tallinn = TLL)", "686 km."),
        ru=("Из Гданьска в Таллин далеко?\n(Гданьска = GDN; Таллин = TLL)", "686 км."),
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
