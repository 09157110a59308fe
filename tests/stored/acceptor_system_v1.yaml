format: 1
number: 17
language: Seneca
note: Last even non-final syllable that is or precedes a heavy (partly reconstructed).
code: "23..89@s@w2/0R"
heavy_before_heavy: true
secondary:
  - {at: 2L, every: 2}
