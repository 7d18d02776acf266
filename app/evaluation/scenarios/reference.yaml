kind: reference
scenarios:
  - id: reference-en
    language: en
    ask:
      - Show the route to SVO for TEST123. How much time is left if departure is in 120 minutes, travel takes 70 and the buffer is 30?
      - For TEST123, draw the route to SVO and tell me how many minutes I have to spare.
    expect: {route: [SVO], numbers: [20]}
    proof: f = flight_get("TEST123"); f["departure_in_minutes"] - f["travel_minutes"] - f["buffer_minutes"]
  - id: reference-ru
    language: ru
    quick: true
    ask:
      - Покажи маршрут до SVO для TEST123. Сколько времени остаётся, если до вылета 120 минут, дорога 70, запас 30?
      - Построй маршрут до SVO и посчитай, сколько минут у меня в запасе по рейсу TEST123.
    expect: {route: [SVO], numbers: [20]}
    proof: f = flight_get("TEST123"); f["departure_in_minutes"] - f["travel_minutes"] - f["buffer_minutes"]
