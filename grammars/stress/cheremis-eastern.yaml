format: 1
number: 9
language: Eastern Cheremis
note: As Nubian, or optionally final stress (partly reconstructed).
code: "23..89/9R"
optional: "1R"
