format: 1
number: 7
language: Komi
note: First heavy, or else the last syllable.
code: "12..89/9L"
