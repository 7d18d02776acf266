from app.kit.examples import dialogue, ran

EXAMPLES = [
    *dialogue(
        100,
        ran(
            'layer_nearest("hangars", near="XPA", where={"bays": {">": 113}})[0]',
            {"name": "Vostok", "properties": {"bays": 117}, "distance_km": 28.4},
        ),
        en=("Closest hangar to XPA having more than 113 bays?", "Vostok, 28.4 km away, with 117 bays."),
        ru=("Найди у XPA ангар, где стоянок больше 113.", "Vostok: до него 28,4 км, стоянок 117."),
    ),
    *dialogue(
        101,
        ran('layer_crossings("reserves", ["XPA", "XPB"])', [{"name": "Ladoga", "inside_km": 36.7}]),
        en=("Will XPA to XPB pass over any reserve?", "Yes, it passes over Ladoga for 36.7 km."),
        ru=("Задену заповедник между XPA и XPB?", "Да, 36,7 км пути проходят над заповедником Ladoga."),
    ),
]
