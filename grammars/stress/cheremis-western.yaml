format: 1
number: 16
language: Western Cheremis
note: Last non-final heavy, or else the penult.
code: "23..89/2R"
