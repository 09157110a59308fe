format: 1
number: 11
language: Chuvash
note: Last heavy, or else the first syllable.
code: "12..89/9R"
