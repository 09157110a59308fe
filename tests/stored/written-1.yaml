# Written by hand, and never fitted.
format: 1
features: ipa
tiers: {vowel: "[+syllabic]"}
constraints:
  - {name: Harmony, pattern: "[αback][-αback]", tier: vowel, weight: 2}
  - {name: Anterior, pattern: "[+anterior] #", weight: 1.5}
  - {name: BareA, pattern: "{t} {a ə}", weight: 0.7}
  - {name: HighA, pattern: "{a˥ ai l̠ ia pʱ e̘}", weight: 0.3}
  - {name: Affricate, pattern: "{tʃ}", weight: 1.1}
  - {name: Tense, pattern: "[+tense] [+voice]", weight: 0.2}
