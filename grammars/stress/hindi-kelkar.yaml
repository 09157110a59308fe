format: 1
number: 20
language: Hindi (per Kelkar)
note: As Sindhi, trying superheavies before heavies.
code: "23..891/23..891/2R"
