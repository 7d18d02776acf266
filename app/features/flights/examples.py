from app.kit.examples import called, dialogue, ran

EXAMPLES = [
    *dialogue(
        95,
        ran("flight_get('KL58')", {"to": "OPQ", "minutes_left": 47}),
        called("map_show_route", {"drawn": "route"}, code="OPQ"),
        en=("Plot my route, KL58. Time in hand?\n(flight KL58)", "I drew it. 47 minutes left."),
        ru=("Начерти маршрут под KL58. Есть время?\n(flight KL58)", "Начертил. Есть 47 минут."),
    ),
    *dialogue(
        99,
        ran("140 - 82 - 32", 26),
        en=("Takeoff in 140, ride 82, margin 32?", "26 minutes to spare."),
        ru=("Есть 140 минут, нужно 82 и 32. Остаток?", "26 минут."),
    ),
]
