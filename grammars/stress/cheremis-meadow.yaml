format: 1
number: 19
language: Meadow Cheremis
note: A final superheavy, the last non-final heavy, or else the last syllable.
code: "1/23..891/1R"
