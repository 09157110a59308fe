format: 1
number: 8
language: Buriat
note: Last non-final heavy, a final heavy, or else the first syllable.
code: "23..891/9R"
