format: 1
number: 15
language: Mountain Cheremis
note: As Western Cheremis, but free in words with no heavy (partly reconstructed).
code: "23..89/2R"
free_without_heavy: true
