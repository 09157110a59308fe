format: 1
number: 4
language: Maori
note: Leftmost of the heaviest syllables.
code: "12..89/12..89/1L"
