format: 1
number: 10
language: Dongolese Nubian
note: Last non-final heavy, or else the first syllable.
code: "23..89/9R"
