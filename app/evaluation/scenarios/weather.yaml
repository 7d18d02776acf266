kind: weather
setup:
  - call: POST /core/domain/weather/import
    file:
      name: reports.txt
      text: |
        METAR UWKD ${now:%d%H%M}Z 29006MPS 0600 FG VV002 M04/M04 Q1021
        METAR UWKS ${now:%d%H%M}Z 25003MPS 2000 BR OVC006 M03/M04 Q1020
        METAR UWKE ${now:%d%H%M}Z 21004MPS CAVOK M07/M12 Q1022
        METAR KBOS ${now:%d%H%M}Z 31017G26KT 10SM FEW045 03/M08 A3004
        TAF KBOS ${now:%d%H%M}Z ${now:%d%H}/${now+1d:%d%H} 31015KT P6SM FEW045
          FM${now+3h:%d%H}00 05012KT 2SM SN OVC007
scenarios:
  - id: wind-now-en
    language: en
    ask:
      - What is the wind at Boston Logan right now, in knots?
      - How many knots is it blowing at BOS?
    expect: {numbers: [{value: 17, within: 0.5}]}
    proof: weather_get("BOS")["wind_kt"]
  - id: forecast-en
    language: en
    ask:
      - Will BOS be VFR or IFR in six hours?
      - What flight category is forecast for BOS six hours from now?
    expect: {says: [[IFR]]}
    proof: |
      from datetime import datetime, timedelta
      weather_get("BOS", (datetime.fromisoformat(position_get()["time"]) + timedelta(hours=6)).isoformat())["category"]
  - id: no-report-en
    language: en
    ask:
      - Is the weather good at Easter Island?
      - What's the weather at IPC?
    expect: {says: [[no report, unknown, not know, "don't know", no weather, not available, unavailable]]}
    proof: weather_get("IPC")["reason"]
  - id: visibility-ru
    language: ru
    ask:
      - Какая сейчас видимость в Казани?
      - Сколько метров видимость в KZN?
    expect: {numbers: [{value: 600, within: 1}]}
    proof: weather_get("KZN")["visibility_m"]
  - id: category-ru
    language: ru
    ask:
      - Какая погода в Казани?
      - Что там с погодой в KZN?
    expect: {says: [[LIFR, туман]]}
    proof: weather_get("KZN")["category"]
  - id: alternate-ru
    language: ru
    ask:
      - Казань закрылась туманом. Какой взять запасной?
      - Найди запасной аэродром для KZN.
    expect: {says: [[NBC, Бегишево, Нижнекамск]]}
    proof: '[a["code"] for a in alternates_find("KZN")["alternates"]]'
