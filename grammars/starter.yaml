# Ten constraints on English syllables, to read and to change. Written for this project.
# Copy this file, edit it, and fit your copy:
#   maxent fit mine.yaml english -o mine.yaml
format: 3
features: inline
syllabify: true   # Consonants become [-rhyme] in an onset and [+rhyme] in a coda.

classes:          # Names for classes that several patterns use.
  Onset: "[-rhyme]"
  Vowel: "[+syllabic]"

tiers:            # On a tier, patterns see only these segments and the word's edges.
  main: "[+main_stress]"

constraints:
  - name: NoOnsetEngma
    pattern: "[-rhyme, +nasal, +dorsal]"
    note: No syllable begins with the velar nasal.
    weight: 4.290583

  - name: NoCodaGlide
    pattern: "{HH W Y} & [+rhyme]"
    note: No syllable ends in /h/, /w/ or /j/. Braces list segments, and & narrows a class.
    weight: 6.369241

  - name: OnsetRises
    pattern: "Onset - {S} [-rhyme, -approximant]"
    note: Only /s/ precedes a stop, fricative or nasal in an onset, so blick but not bnick.
    weight: 3.367436

  - name: SonorantEndsOnset
    pattern: "[-rhyme, +sonorant] Onset - {Y}"
    note: Nothing but /j/ follows a sonorant in an onset.
    weight: 3.833403

  - name: CodaFalls
    pattern: "[+rhyme, -approximant] [+rhyme, +sonorant]"
    note: No sonorant follows an obstruent or nasal in a coda.
    weight: 5.947659

  - name: VoicingAgrees
    pattern: "[-sonorant, αvoice] [-sonorant, -αvoice]"
    note: Neighbouring obstruents agree in voicing. The variable α stands for either sign.
    weight: 3.480482

  - name: NoGeminate
    pattern: "[-syllabic]=x [-syllabic]=x"
    note: No consonant is doubled. Classes marked =x are the same segment.
    weight: 5.260028

  - name: LaxNeedsConsonant
    pattern: "[+stress, -tense] (Vowel | #)"
    note: A stressed lax vowel stands neither before a vowel nor at the end of a word.
    weight: 6.143729

  - name: NoHiatus
    pattern: "Vowel Vowel"
    note: Vowels avoid each other.
    weight: 2.704561

  - name: OneMainStress
    pattern: ["# #", "[] []"]
    tier: main
    note: A word has exactly one main stress. The two patterns share a weight.
    weight: 8.059802

fitted:
  record:
    lexicon: english
    words: 19402
    skipped: 0
    digest: "sha256:14fb683d1a144b2d"
    counts: auto
    sigma: 1
    mu: 0
    log_likelihood: -462491.799
    objective: 462626.893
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
