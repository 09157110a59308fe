format: 1
number: 2
language: Murik
note: As Amele, with at most one heavy in a word.
code: "12..89/1L"
heavies: at most one
