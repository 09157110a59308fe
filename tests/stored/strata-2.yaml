features: inline
strata: origin
constraints:
  - {name: Hiatus, pattern: "[+syllabic] [+syllabic]", weight: 3.499065}
  - {name: P, pattern: "{p}", in: native, weight: 2.320422}
  - {name: FinalC, pattern: "[-syllabic] #", in: each, weights: {native: 3.093667, loan: 0}}
  - {name: Cluster, pattern: "[-syllabic] [-syllabic]", in: {native: 1, loan: 0.5}, weight: 5.102574}

format: 2

fitted:
  record:
    lexicon: "strata-2.words.tsv"
    words: 120
    skipped: 0
    digest: "sha256:a5e3639de7879344"
    log_likelihood: -799.222
    objective: 825.84
    converged: "true"
    version: "0.2.0"
    counts: auto
    sigma: 1
    mu: 0
  length: conditional
  length_counts: {2: 18, 3: 20, 4: 28, 5: 30, 6: 24}
  strata:
    native: {2: 18, 4: 28, 6: 24}
    loan: {3: 20, 5: 30}

ipa:
  spaces: segments
  apostrophe: ejective
  stress: none
  tones: none
  joined: []

chart: |
  segment,syllabic,consonantal,sonorant,approximant,continuant,delayed_release,nasal,lateral,voice,labial,round,coronal,strident,dorsal,high,low,front,back,tense,central
  p,-,+,-,-,-,-,-,-,-,+,-,-,0,-,0,0,0,0,0,0
  t,-,+,-,-,-,-,-,-,-,-,-,+,-,-,0,0,0,0,0,0
  k,-,+,-,-,-,-,-,-,-,-,-,-,0,+,+,-,-,+,0,0
  s,-,+,-,-,+,+,-,-,-,-,-,+,+,-,0,0,0,0,0,0
  m,-,+,+,-,-,0,+,-,+,+,-,-,0,-,0,0,0,0,0,0
  n,-,+,+,-,-,0,+,-,+,-,-,+,-,-,0,0,0,0,0,0
  l,-,+,+,+,+,0,-,+,+,-,-,+,-,-,0,0,0,0,0,0
  i,+,-,+,+,+,0,-,-,+,-,-,-,0,+,+,-,+,-,+,-
  u,+,-,+,+,+,0,-,-,+,+,+,-,0,+,+,-,-,+,+,-
  a,+,-,+,+,+,0,-,-,+,-,-,-,0,+,-,+,-,+,-,+
