format: 2
features: inline
constraints:
  - pattern: "[αsyllabic][αsyllabic]"
    sigma: 10
    weight: 8.431914
    covers: "i u a aː + i u a aː; or p t k ʃ m ŋ + p t k ʃ m ŋ"
    observed: 0
    expected: 0.084
    gain: 183.075
    chosen: "on recoded-2.words.tsv, search 7fb5"
  - pattern: "#[+sonorant, +dorsal]"
    weight: 3.48937
    covers: "# + ŋ i u a aː"
    observed: 0
    expected: 3.489
    gain: 60.873
    chosen: "on recoded-2.words.tsv, search 7fb5"
  - pattern: "[+sonorant, +dorsal][^+nasal, -labial]#"
    weight: 3.733545
    covers: "ŋ i u a aː + p t k ʃ m i u a aː + #"
    observed: 0
    expected: 3.734
    gain: 56.18
    chosen: "on recoded-2.words.tsv, search 7fb5"
  - pattern: "[+sonorant, -labial, +high][^-sonorant, -coronal][]"
    weight: 1.923137
    covers: "ŋ i + t ʃ m ŋ i u a aː + any"
    observed: 0
    expected: 1.923
    gain: 9.502
    chosen: "on recoded-2.words.tsv, search 7fb5"
fitted:
  record:
    lexicon: "recoded-2.words.tsv"
    read_with: "{\"words\": \"modern\", \"where\": [\"pos=noun\"], \"recode\": \"recoded-2.recode.tsv\"}"
    words: 69
    skipped: 0
    digest: "sha256:bca4c51e12108300"
    method: gain
    tiers: auto
    seed: 0
    log_likelihood: -346.833
    objective: 362.095
    converged: "true"
    version: "0.2.0"
    counts: auto
    sigma: 1
    mu: 0
  searches:
    "on recoded-2.words.tsv, search 7fb5":
      how: "{\"method\": \"gain\", \"n\": 4, \"find_tiers\": true, \"own_prior\": true, \"seed\": 0, \"found\": \"sha256:98466c09\", \"new_tiers\": [], \"given\": [], \"model\": \"conditional auto\"}"
      words: "4/ffffffff/hT_iHaY-aPqh3gZHLTXM6a0IQqjffbpPlNNlrYpOFdgEF4Gm-46zMeJiacNNoiknckGMomhR5oF_5hcrvV2rbi4kKPqUwTDlZNXROaHmcEDwqbdEeq74cP6ZQ62TmznJ-GkCrzOnXC"
  length: conditional
  length_counts: {2: 10, 3: 13, 4: 22, 5: 24}
ipa:
  spaces: segments
  apostrophe: ejective
  stress: none
  tones: none
  joined: []
chart: |
  segment,syllabic,consonantal,sonorant,approximant,continuant,delayed_release,nasal,voice,labial,round,coronal,anterior,distributed,strident,dorsal,high,low,front,back,tense,central,long
  p,-,+,-,-,-,-,-,-,+,-,-,0,0,0,-,0,0,0,0,0,0,-
  t,-,+,-,-,-,-,-,-,-,-,+,+,-,-,-,0,0,0,0,0,0,-
  k,-,+,-,-,-,-,-,-,-,-,-,0,0,0,+,+,-,-,+,0,0,-
  ʃ,-,+,-,-,+,+,-,-,-,-,+,-,+,+,-,0,0,0,0,0,0,-
  m,-,+,+,-,-,0,+,+,+,-,-,0,0,0,-,0,0,0,0,0,0,-
  ŋ,-,+,+,-,-,0,+,+,-,-,-,0,0,0,+,+,-,-,+,0,0,-
  i,+,-,+,+,+,0,-,+,-,-,-,0,0,0,+,+,-,+,-,+,-,-
  u,+,-,+,+,+,0,-,+,+,+,-,0,0,0,+,+,-,-,+,+,-,-
  a,+,-,+,+,+,0,-,+,-,-,-,0,0,0,+,-,+,-,+,-,+,-
  aː,+,-,+,+,+,0,-,+,-,-,-,0,0,0,+,-,+,-,+,-,+,+
