# American English, written for this project. Refit with:
#   maxent fit grammars/english.yaml english -o grammars/english.yaml
format: 1
features: inline
syllabify: true

classes:
  V: "[+syllabic]"
  Onset: "[-rhyme]"
  Coda: "[+rhyme]"

tiers:
  main: "[+main_stress]"
  syllable: "[+syllabic]"

constraints:
  - name: OnsetSonority
    pattern: "[-rhyme, +sonorant] [-rhyme, +consonantal]"
    note: Sonority rises in an onset.
    weight: 1.08403
  - name: SonorantCluster
    pattern: "[-rhyme, +sonorant] Onset - {Y}"
    note: A sonorant comes last in its onset, unless /j/ follows.
    weight: 5.256626
  - name: OnsetPlateau
    pattern: "Onset - {S} [-rhyme, -approximant]"
    note: Only /s/ precedes an obstruent or nasal in an onset.
    weight: 5.667785
  - name: VoicedFricativeCluster
    pattern: "[-rhyme, -sonorant, +continuant, +voice] Onset"
    note: Voiced fricatives begin no cluster.
    weight: 2.683822
  - name: CodaSonority
    pattern: "[+rhyme, -approximant] [+rhyme, +sonorant]"
    note: Sonority falls in a coda.
    weight: 6.355584
  - name: CodaVoicing
    pattern: "[+rhyme, -sonorant, αvoice] [+rhyme, -sonorant, -αvoice]"
    note: Obstruents in a coda agree in voicing.
    weight: 4.586681
  - name: Geminate
    pattern: "[-syllabic]=x [-syllabic]=x"
    note: No consonant is doubled.
    weight: 5.722463
  - name: OpenLax
    pattern: "[+stress, -tense] (# | V)"
    note: A stressed lax vowel needs a consonant after it.
    weight: 6.379433
  - name: Hiatus
    pattern: "V V"
    note: Vowels avoid each other.
    weight: 0.930825
  - name: NeedsMainStress
    pattern: "# #"
    tier: main
    note: A word has a main stress.
    weight: 5.501309
  - name: OneMainStress
    pattern: "[] []"
    tier: main
    note: A word has only one main stress.
    weight: 8.765485
  - name: Clash
    pattern: "[+stress] [+stress]"
    tier: syllable
    note: Stressed syllables avoid each other.
    weight: 1.591633
  - name: InitialLapse
    pattern: "# [-stress] [-stress]"
    tier: syllable
    note: One of the first two syllables is stressed.
    weight: 3.300549
  - name: Onset
    pattern: "C & Onset"
    for: {C: "[-syllabic]"}
    note: How rare each consonant is in an onset.
    weights:
      {P: 0.60788, B: 0.874972, T: 0, D: 0.66326, CH: 2.321003, JH: 1.662565, K: 0.382496,
       G: 1.515754, F: 1.157839, V: 1.277458, TH: 2.815323, DH: 3.905421, S: 0.574628,
       Z: 1.697594, SH: 1.193798, ZH: 3.673565, HH: 1.896316, M: 0.466202, "N": 0.538926,
       NG: 5.589589, L: 0.617081, R: 0.41619, W: 2.161632, "Y": 2.282031}
  - name: Coda
    pattern: "C & Coda"
    for: {C: "[-syllabic]"}
    note: How rare each consonant is in a coda.
    weights:
      {P: 3.003848, B: 3.47384, T: 1.215711, D: 2.277402, CH: 4.297439, JH: 3.587526,
       K: 1.576372, G: 3.321818, F: 3.971464, V: 3.136941, TH: 4.445329, DH: 5.84722,
       S: 1.424856, Z: 2.988941, SH: 4.070743, ZH: 5.949205, HH: 7.443209, M: 1.836304,
       "N": 0.370013, NG: 3.156496, L: 1.355316, R: 2.091103, W: 7.398561, "Y": 7.398968}
  - name: Vowel
    pattern: "X"
    for: {X: V}
    note: How rare each vowel is.
    weights:
      {IY0: 2.774231, IY1: 1.260852, IY2: 4.163073, IH0: 2.502605, IH1: 0.057318, IH2: 2.989297,
       EY0: 8.704132, EY1: 0.752553, EY2: 3.544517, EH0: 8.704132, EH1: 0, EH2: 2.734054,
       AE0: 8.704132, AE1: 0.148764, AE2: 2.921471, AA0: 8.704132, AA1: 0.647554, AA2: 3.548922,
       AO0: 8.704132, AO1: 1.320003, AO2: 4.123136, OW0: 4.372102, OW1: 1.432756, OW2: 4.649894,
       UH0: 8.704132, UH1: 2.585185, UH2: 5.981716, UW0: 5.121339, UW1: 1.377814, UW2: 4.771703,
       AH0: 1.372006, AH1: 0.915183, AH2: 5.025502, ER0: 2.715237, ER1: 1.713861, ER2: 5.479035,
       AY0: 8.704132, AY1: 1.424267, AY2: 3.354278, AW0: 8.704132, AW1: 2.671308, AW2: 6.042764,
       OY0: 8.704132, OY1: 3.32484, OY2: 6.115418}

fitted:
  record:
    lexicon: english
    words: 19402
    skipped: 0
    digest: "sha256:40d70fcce09f407d"
    counts: auto
    sigma: 1
    mu: 0
    log_likelihood: -370731.257
    objective: 371691.627
    converged: "true"
    version: "0.1.0"
  length: conditional
  length_counts:
    {1: 4, 2: 233, 3: 1770, 4: 2759, 5: 3065, 6: 2689, 7: 2397, 8: 2165, 9: 1670, 10: 1158,
     11: 745, 12: 414, 13: 199, 14: 76, 15: 34, 16: 18, 17: 6}
  onsets:
    [P, B, T, D, CH, JH, K, G, F, V, TH, DH, S, Z, SH, ZH, HH, M, "N", L, R, W, "Y", "P L",
     "P R", "P W", "P Y", "B L", "B R", "B Y", "T S", "T R", "T W", "D R", "D W", "K L", "K R",
     "K W", "K Y", "G L", "G R", "G W", "F L", "F R", "F Y", "V Y", "TH R", "TH W", "S P",
     "S T", "S K", "S F", "S M", "S N", "S L", "S W", "SH M", "SH L", "SH R", "HH Y", "M Y",
     "S P L", "S P R", "S P Y", "S T R", "S K L", "S K R", "S K W", "S K Y"]

chart: |
  segment,ipa,syllabic,consonantal,sonorant,approximant,continuant,nasal,lateral,rhotic,voice,spread,strident,labial,coronal,anterior,dorsal,high,low,back,round,tense,diphthong,stress,main_stress
  P,p,-,+,-,-,-,-,-,-,-,-,-,+,-,0,-,0,0,0,0,0,0,0,0
  B,b,-,+,-,-,-,-,-,-,+,-,-,+,-,0,-,0,0,0,0,0,0,0,0
  T,t,-,+,-,-,-,-,-,-,-,-,-,-,+,+,-,0,0,0,0,0,0,0,0
  D,d,-,+,-,-,-,-,-,-,+,-,-,-,+,+,-,0,0,0,0,0,0,0,0
  CH,tʃ č,-,+,-,-,-,-,-,-,-,-,+,-,+,-,-,0,0,0,0,0,0,0,0
  JH,dʒ ǰ,-,+,-,-,-,-,-,-,+,-,+,-,+,-,-,0,0,0,0,0,0,0,0
  K,k,-,+,-,-,-,-,-,-,-,-,-,-,-,0,+,0,0,0,0,0,0,0,0
  G,ɡ g,-,+,-,-,-,-,-,-,+,-,-,-,-,0,+,0,0,0,0,0,0,0,0
  F,f,-,+,-,-,+,-,-,-,-,-,-,+,-,0,-,0,0,0,0,0,0,0,0
  V,v,-,+,-,-,+,-,-,-,+,-,-,+,-,0,-,0,0,0,0,0,0,0,0
  TH,θ,-,+,-,-,+,-,-,-,-,-,-,-,+,+,-,0,0,0,0,0,0,0,0
  DH,ð,-,+,-,-,+,-,-,-,+,-,-,-,+,+,-,0,0,0,0,0,0,0,0
  S,s,-,+,-,-,+,-,-,-,-,-,+,-,+,+,-,0,0,0,0,0,0,0,0
  Z,z,-,+,-,-,+,-,-,-,+,-,+,-,+,+,-,0,0,0,0,0,0,0,0
  SH,ʃ š,-,+,-,-,+,-,-,-,-,-,+,-,+,-,-,0,0,0,0,0,0,0,0
  ZH,ʒ ž,-,+,-,-,+,-,-,-,+,-,+,-,+,-,-,0,0,0,0,0,0,0,0
  HH,h,-,-,-,-,+,-,-,-,-,+,-,-,-,0,-,0,0,0,0,0,0,0,0
  M,m,-,+,+,-,-,+,-,-,+,-,-,+,-,0,-,0,0,0,0,0,0,0,0
  N,n,-,+,+,-,-,+,-,-,+,-,-,-,+,+,-,0,0,0,0,0,0,0,0
  NG,ŋ,-,+,+,-,-,+,-,-,+,-,-,-,-,0,+,0,0,0,0,0,0,0,0
  L,l ɫ,-,+,+,+,+,-,+,-,+,-,-,-,+,+,-,0,0,0,0,0,0,0,0
  R,ɹ r,-,-,+,+,+,-,-,+,+,-,-,-,+,-,-,0,0,0,0,0,0,0,0
  W,w,-,-,+,+,+,-,-,-,+,-,-,+,-,0,-,+,0,+,+,0,0,0,0
  Y,j,-,-,+,+,+,-,-,-,+,-,-,-,-,0,-,+,0,-,-,0,0,0,0
  IY0,i iː,+,-,+,+,+,-,-,-,+,-,-,0,0,0,0,+,-,-,-,+,-,-,-
  IY1,ˈi ˈiː,+,-,+,+,+,-,-,-,+,-,-,0,0,0,0,+,-,-,-,+,-,+,+
  IY2,ˌi ˌiː,+,-,+,+,+,-,-,-,+,-,-,0,0,0,0,+,-,-,-,+,-,+,-
  IH0,ɪ,+,-,+,+,+,-,-,-,+,-,-,0,0,0,0,+,-,-,-,-,-,-,-
  IH1,ˈɪ,+,-,+,+,+,-,-,-,+,-,-,0,0,0,0,+,-,-,-,-,-,+,+
  IH2,ˌɪ,+,-,+,+,+,-,-,-,+,-,-,0,0,0,0,+,-,-,-,-,-,+,-
  EY0,eɪ e eː,+,-,+,+,+,-,-,-,+,-,-,0,0,0,0,-,-,-,-,+,-,-,-
  EY1,ˈeɪ ˈe ˈeː,+,-,+,+,+,-,-,-,+,-,-,0,0,0,0,-,-,-,-,+,-,+,+
  EY2,ˌeɪ ˌe ˌeː,+,-,+,+,+,-,-,-,+,-,-,0,0,0,0,-,-,-,-,+,-,+,-
  EH0,ɛ,+,-,+,+,+,-,-,-,+,-,-,0,0,0,0,-,-,-,-,-,-,-,-
  EH1,ˈɛ,+,-,+,+,+,-,-,-,+,-,-,0,0,0,0,-,-,-,-,-,-,+,+
  EH2,ˌɛ,+,-,+,+,+,-,-,-,+,-,-,0,0,0,0,-,-,-,-,-,-,+,-
  AE0,æ,+,-,+,+,+,-,-,-,+,-,-,0,0,0,0,-,+,-,-,-,-,-,-
  AE1,ˈæ,+,-,+,+,+,-,-,-,+,-,-,0,0,0,0,-,+,-,-,-,-,+,+
  AE2,ˌæ,+,-,+,+,+,-,-,-,+,-,-,0,0,0,0,-,+,-,-,-,-,+,-
  AA0,ɑ ɑː a ɒ,+,-,+,+,+,-,-,-,+,-,-,0,0,0,0,-,+,+,-,+,-,-,-
  AA1,ˈɑ ˈɑː ˈa ˈɒ,+,-,+,+,+,-,-,-,+,-,-,0,0,0,0,-,+,+,-,+,-,+,+
  AA2,ˌɑ ˌɑː ˌa ˌɒ,+,-,+,+,+,-,-,-,+,-,-,0,0,0,0,-,+,+,-,+,-,+,-
  AO0,ɔ ɔː,+,-,+,+,+,-,-,-,+,-,-,0,0,0,0,-,+,+,+,+,-,-,-
  AO1,ˈɔ ˈɔː,+,-,+,+,+,-,-,-,+,-,-,0,0,0,0,-,+,+,+,+,-,+,+
  AO2,ˌɔ ˌɔː,+,-,+,+,+,-,-,-,+,-,-,0,0,0,0,-,+,+,+,+,-,+,-
  OW0,oʊ o oː əʊ,+,-,+,+,+,-,-,-,+,-,-,0,0,0,0,-,-,+,+,+,-,-,-
  OW1,ˈoʊ ˈo ˈoː ˈəʊ,+,-,+,+,+,-,-,-,+,-,-,0,0,0,0,-,-,+,+,+,-,+,+
  OW2,ˌoʊ ˌo ˌoː ˌəʊ,+,-,+,+,+,-,-,-,+,-,-,0,0,0,0,-,-,+,+,+,-,+,-
  UH0,ʊ,+,-,+,+,+,-,-,-,+,-,-,0,0,0,0,+,-,+,+,-,-,-,-
  UH1,ˈʊ,+,-,+,+,+,-,-,-,+,-,-,0,0,0,0,+,-,+,+,-,-,+,+
  UH2,ˌʊ,+,-,+,+,+,-,-,-,+,-,-,0,0,0,0,+,-,+,+,-,-,+,-
  UW0,u uː,+,-,+,+,+,-,-,-,+,-,-,0,0,0,0,+,-,+,+,+,-,-,-
  UW1,ˈu ˈuː,+,-,+,+,+,-,-,-,+,-,-,0,0,0,0,+,-,+,+,+,-,+,+
  UW2,ˌu ˌuː,+,-,+,+,+,-,-,-,+,-,-,0,0,0,0,+,-,+,+,+,-,+,-
  AH0,ə ʌ,+,-,+,+,+,-,-,-,+,-,-,0,0,0,0,-,-,+,-,-,-,-,-
  AH1,ˈʌ ˈə,+,-,+,+,+,-,-,-,+,-,-,0,0,0,0,-,-,+,-,-,-,+,+
  AH2,ˌʌ ˌə,+,-,+,+,+,-,-,-,+,-,-,0,0,0,0,-,-,+,-,-,-,+,-
  ER0,ɚ ɝ ɝː ɜ ɜː ɜr ɜɹ ɜːr ɜːɹ ər əɹ,+,-,+,+,+,-,-,+,+,-,-,0,0,0,0,-,-,+,-,+,-,-,-
  ER1,ˈɝ ˈɚ ˈɝː ˈɜ ˈɜː ˈɜr ˈɜɹ ˈɜːr ˈɜːɹ ˈər ˈəɹ,+,-,+,+,+,-,-,+,+,-,-,0,0,0,0,-,-,+,-,+,-,+,+
  ER2,ˌɝ ˌɚ ˌɝː ˌɜ ˌɜː ˌɜr ˌɜɹ ˌɜːr ˌɜːɹ ˌər ˌəɹ,+,-,+,+,+,-,-,+,+,-,-,0,0,0,0,-,-,+,-,+,-,+,-
  AY0,aɪ,+,-,+,+,+,-,-,-,+,-,-,0,0,0,0,-,+,-,-,+,+,-,-
  AY1,ˈaɪ,+,-,+,+,+,-,-,-,+,-,-,0,0,0,0,-,+,-,-,+,+,+,+
  AY2,ˌaɪ,+,-,+,+,+,-,-,-,+,-,-,0,0,0,0,-,+,-,-,+,+,+,-
  AW0,aʊ,+,-,+,+,+,-,-,-,+,-,-,0,0,0,0,-,+,+,+,+,+,-,-
  AW1,ˈaʊ,+,-,+,+,+,-,-,-,+,-,-,0,0,0,0,-,+,+,+,+,+,+,+
  AW2,ˌaʊ,+,-,+,+,+,-,-,-,+,-,-,0,0,0,0,-,+,+,+,+,+,+,-
  OY0,ɔɪ,+,-,+,+,+,-,-,-,+,-,-,0,0,0,0,-,-,+,+,+,+,-,-
  OY1,ˈɔɪ,+,-,+,+,+,-,-,-,+,-,-,0,0,0,0,-,-,+,+,+,+,+,+
  OY2,ˌɔɪ,+,-,+,+,+,-,-,-,+,-,-,0,0,0,0,-,-,+,+,+,+,+,-
