format: 1
number: 5
language: Kashmiri
note: Leftmost of the heaviest syllables, ignoring the final one.
code: "12..78/12..78/1L"
