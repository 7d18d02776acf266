kind: timetables
setup:
  - call: POST /core/domain/flights/import?travel_minutes=80&buffer_minutes=40
    file:
      name: board.csv
      text: |
        Flight,From,To,Departure,Status
        QT214,VKO,AER,${now+50m},Scheduled
        QT326,VKO,AER,${now+200m},Cancelled
        QT438,SVO,AER,${now+330m},Scheduled
        QT552,SVO,KGD,${now+260m},Scheduled
        QT664,DME,UFA,2033-05-17 08:25,Scheduled
        QT664,DME,UFA,2033-05-18 19:55,Scheduled
scenarios:
  - id: catch-sochi-en
    language: en
    ask:
      - Which flight to Sochi can I still catch, and when must I leave?
      - I need to get to Sochi today. What is the first flight I can make?
    expect: {says: [QT438]}
    proof: flights_catchable("Sochi")
  - id: catch-sochi-ru
    language: ru
    ask:
      - На какой рейс в Сочи я ещё успеваю и когда выезжать?
      - Мне надо улететь в Сочи. Какой ближайший рейс мне подходит?
    expect: {says: [QT438]}
    proof: flights_catchable("Сочи")
  - id: departure-on-a-date-en
    language: en
    ask:
      - What time does QT664 leave on 18 May 2033?
      - Give me the departure time of QT664 for 2033-05-18.
    expect: {says: [["19:55", "7:55"]]}
    proof: flight_get("QT664", date="2033-05-18")["departure_at"][11:16]
  - id: own-travel-time-ru
    language: ru
    setup: [{call: PUT /core/preferences, body: {travel_minutes: {SVO: 125}}}]
    ask:
      - Сколько минут у меня в запасе перед выездом на QT552?
      - Через сколько минут мне выезжать на рейс QT552?
    expect: {numbers: [{value: 95, within: 2}]}
    proof: flight_get("QT552")["minutes_left"]
