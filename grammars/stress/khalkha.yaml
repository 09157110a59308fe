format: 1
number: 6
language: Khalkha Mongolian
note: First heavy, or else the second syllable.
code: "12..89/2L"
