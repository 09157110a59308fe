format: 1
number: 22
language: Mam
note: Last X, last S, a final heavy, or else the penult.
code: "12..89/12..89/12/2R"
