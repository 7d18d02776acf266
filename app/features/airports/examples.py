from app.kit.examples import called, dialogue, ran

EXAMPLES = [
    *dialogue(
        15,
        en=("Hotels by RXI?", "I have no data on that."),
        ru=("Отели у RXI?", "Таких данных у меня нет."),
        dispensable=True,
    ),
    *dialogue(
        40,
        ran("airports_nearest(radius_km=96)", [{"code": "RXI"}, {"code": "LXI"}]),
        en=("What lies within 96 km?", "RXI and LXI."),
        ru=("Что есть в 96 км?", "RXI и LXI."),
    ),
    *dialogue(
        50,
        called("map_show_points", {"drawn": ["RXI", "LXI"]}, codes=["RXI", "LXI"]),
        en=("Pin both.", "I marked them."),
        ru=("Нанеси их на карту", "Отметил."),
        dispensable=True,
    ),
    *dialogue(
        82,
        ran("[airport_get(c) for c in ['RXI', 'LXI']]", [{"elevation_m": 93}, {"elevation_m": 418}]),
        en=("Lower field: RXI, LXI?", "RXI: 93 m, against 418 m."),
        ru=("Кто ниже: RXI, LXI?", "RXI: 93 м против 418 м."),
        dispensable=True,
    ),
    *dialogue(
        84,
        ran("airport_get('KRS')", {"name": "Kjevik", "city": "Kristiansand"}),
        en=("Whose code is KRS?", "Kjevik, in Kristiansand."),
        ru=("Чей код KRS?", "Kjevik, Кристиансанн."),
    ),
]
