kind: cards
scenarios:
  - id: refuelling-card-en
    language: en
    ask:
      - Make a refuelling request for 640 litres at KZN.
      - I need a refuelling card, 640 litres, at Kazan.
    expect: {card: [KZN, "640"]}
    proof_calls: [{tool: card_save, arguments: {template: refuelling, name: Fuel, fields: {airport: KZN, litres: 640}}}]
  - id: refuelling-card-ru
    language: ru
    ask:
      - Оформи заявку на заправку в KZN на 640 литров.
      - Нужна заявка на заправку в Казани, 640 литров.
    expect: {card: [KZN, "640"]}
    proof_calls: [{tool: card_save, arguments: {template: refuelling, name: Заправка, fields: {airport: KZN, litres: 640}}}]
  - id: remember-home-en
    language: en
    ask:
      - Remember that I am based at Kazan and fly the Cessna.
      - From now on I am based at KZN, flying the Cessna.
    expect: {card: [KZN, Cessna]}
    proof_calls: [{tool: preferences_save, arguments: {home: Kazan, aircraft: Cessna}}]
  - id: remember-home-ru
    language: ru
    ask:
      - Запомни, что я базируюсь в Казани.
      - Моя база теперь KZN, запомни это.
    expect: {card: [KZN]}
    proof_calls: [{tool: preferences_save, arguments: {home: KZN}}]
