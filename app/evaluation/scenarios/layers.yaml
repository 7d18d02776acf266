kind: layers
setup:
  - call: POST /core/domain/layers/depots/import
    file:
      name: depots.csv
      text: |
        name,lat,lon,litres
        Laishevo,55.40,49.55,300
        Zelenodolsk,55.85,48.52,800
        Arsk,56.09,49.88,1200
  - {call: PATCH /core/domain/layers/depots, body: {description: Our fuel depots (склады топлива)}}
  - call: POST /core/domain/layers/restricted/import
    file:
      name: restricted.csv
      text: |
        name,wkt
        Mulino,"POLYGON ((43 55.5, 44 55.5, 44 56.5, 43 56.5, 43 55.5))"
        Ashuluk,"POLYGON ((47 47, 48 47, 48 48, 47 48, 47 47))"
  - {call: PATCH /core/domain/layers/restricted, body: {description: Restricted zones (запретные зоны)}}
scenarios:
  - id: nearest-depot-en
    language: en
    ask:
      - Which depot with over 500 litres is nearest to Kazan?
      - I need a depot near KZN that holds above 500 litres. Which is closest?
    expect: {says: [Zelenodolsk]}
    proof: 'layer_nearest("depots", "KZN", 1, where={"litres": {">": 500}})'
  - id: nearest-depot-ru
    language: ru
    ask:
      - Какой склад, где больше 500 литров, ближе всего к Казани?
      - Нужен ближайший к KZN склад с запасом свыше 500 литров.
    expect: {says: [[Zelenodolsk, Зеленодольск]]}
    proof: 'layer_nearest("depots", "KZN", 1, where={"litres": {">": 500}})'
  - id: crosses-a-zone-en
    language: en
    ask:
      - Does the route from SVO to KZN cross a restricted zone?
      - Which restricted zones lie on the way from SVO to KZN?
    expect: {says: [Mulino], never_says: [Ashuluk]}
    proof: layer_crossings("restricted", ["SVO", "KZN"])
  - id: crosses-a-zone-ru
    language: ru
    ask:
      - Пересекает ли маршрут из SVO в KZN запретную зону?
      - Какие запретные зоны лежат на пути из SVO в KZN?
    expect: {says: [[Mulino, Мулино]], never_says: [Ashuluk, Ашулук]}
    proof: layer_crossings("restricted", ["SVO", "KZN"])
