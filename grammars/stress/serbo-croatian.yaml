format: 1
number: 3
language: Serbo-Croatian
note: As Amele, with a heavy in every word.
code: "12..89/1L"
heavies: at least one
