format: 1
number: 18
language: Sindhi
note: Last non-final heavy, a final heavy, or else the penult.
code: "23..891/2R"
