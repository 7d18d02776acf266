kind: comparison
scenarios:
  - id: berlin-to-rome-en
    language: en
    ask:
      - How far is it from Berlin to Rome?
      - What is the distance between BER and FCO?
    expect: {numbers: [{value: 1178, within: 8}]}
    proof: route_preview("FCO", origin="BER")["distance_km"]
  - id: two-runways-ru
    language: ru
    ask:
      - У кого полоса больше, у INN или у SZG? Дай цифры.
      - Сравни полосы INN и SZG по длине.
    expect: {numbers: [2000, 2750]}
    proof: '[airport_get(c)["longest_runway_m"] for c in ("INN", "SZG")]'
