format: 1
number: 21
language: Klamath
note: Last superheavy, a heavy penult, or else the antepenult (secondary stress fitted).
code: "12..89/23/3R"
# This rule was chosen because it gives Heinz's figures; his own rule is not known.
secondary:
  - {at: 2R, weight: H, after: S1}
