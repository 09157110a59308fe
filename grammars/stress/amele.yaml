format: 1
number: 1
language: Amele
note: First heavy, or else the first syllable.
code: "12..89/1L"
