from app.kit.examples import dialogue, ran

EXAMPLES = [
    *dialogue(
        110,
        ran(
            "alternates_find('RXI')",
            {"alternates": [{"code": "LXI", "category": "VFR"}], "passed_over": [{"code": "QXI", "reason": "IFR"}]},
        ),
        en=("Where can I divert from RXI?", "To LXI, which is VFR. QXI is nearer, but IFR."),
        ru=("Куда уйти с RXI?", "В LXI, там VFR. QXI ближе, но там IFR."),
    ),
    *dialogue(
        120,
        ran("weather_get('QXI')", {"category": None, "reason": "There is no report."}),
        en=("Is it foggy at QXI?", "Unknown: there is no report."),
        ru=("В QXI туман?", "Не знаю: сводки нет."),
    ),
    *dialogue(
        130,
        ran("weather_get('LXI')", {"category": "MVFR", "wind_deg": 130, "wind_kt": 21, "visibility_m": 7000}),
        en=("Weather, LXI?", "MVFR: wind 130° at 21 kt, visibility 7000 m."),
        ru=("Погода, LXI?", "MVFR: ветер 130°, 21 узел, видимость 7000 м."),
    ),
]
