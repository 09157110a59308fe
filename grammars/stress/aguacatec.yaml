format: 1
number: 14
language: Aguacatec Mayan
note: As Golin, with at most one heavy in a word.
code: "12..89/1R"
heavies: at most one
