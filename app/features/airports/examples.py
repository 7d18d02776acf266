from app.kit.examples import called, dialogue, ran

EXAMPLES = [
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
        80,
        ran("airport_get('BGO')", {"name": "Flesland", "city": "Bergen"}),
        en=("Whose code is BGO?", "Flesland, in Bergen."),
        ru=("Чей код BGO?", "Это Flesland в Бергене."),
    ),
]
