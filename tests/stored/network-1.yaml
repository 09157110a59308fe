format: 1
note: Simulated liaison. Length matters for prepositions and adjectives, but not for nouns.
nodes:
  class:
    values: [preposition, adjective, noun]
    probabilities: [0.3, 0.3, 0.4]
  length:
    values: [short, long]
    probabilities: [0.5, 0.5]
  liaison:
    values: [yes, no]
    parents: [class, length]
    probabilities:
      preposition: {short: [0.9, 0.1], long: [0.4, 0.6]}
      adjective: {short: [0.8, 0.2], long: [0.3, 0.7]}
      noun: [0.2, 0.8]
