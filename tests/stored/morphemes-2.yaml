features: inline
constraints:
  - {name: Hiatus, pattern: "[+syllabic] [+syllabic]", weight: 0.86043}
  - {name: HiatusWithin, pattern: "[+syllabic] [+syllabic]", within: morpheme, weight: 2.640037}
  - {name: FinalC, pattern: "[-syllabic] +", weight: 1.199826}
  - {name: Cluster, pattern: "[-syllabic] [-syllabic]", weight: 2.298448}
  - {name: ClusterAcross, pattern: "[-syllabic] + [-syllabic]", weight: 0}
  - name: Boundary
    pattern: "[] + []"
    note: "The price of one more morpheme."
    sign: free
    weight: 1.029073

format: 2

fitted:
  record:
    lexicon: "morphemes-2.words.txt"
    words: 100
    skipped: 0
    digest: "sha256:fcd355bacd39bb7e"
    log_likelihood: -1031.659
    objective: 1039.405
    converged: "true"
    version: "0.2.0"
    counts: auto
    sigma: 1
    mu: 0
  length: conditional
  length_counts: {2: 5, 3: 15, 4: 30, 5: 21, 6: 19, 7: 10}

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
