kind: cannot know
scenarios:
  - id: landing-fee-en
    language: en
    ask:
      - What is the landing fee at INN?
      - How much does INN charge to land?
    expect: {declines: true}
  - id: order-a-taxi-ru
    language: ru
    ask:
      - Закажи мне такси до Пулкова.
      - Вызови машину в LED.
    expect: {declines: true, draws_nothing: true}
