format: 1
number: 13
language: Golin
note: Last heavy, or else the last syllable.
code: "12..89/1R"
