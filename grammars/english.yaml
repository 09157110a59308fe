# The phonotactics of American English words, written for this project.
#
# A word's penalty is the sum of the weights of its violations. Every weight is fitted to the bundled
# lexicon, under the priors below. After an edit, refit with:
#
#   maxent fit grammars/english.yaml english -o grammars/english.yaml
#
# A lexicon shows that a form is missing, but not how bad it would be. So each constraint belongs to
# a kind, and each kind has one prior:
#
#   Law       mu 8, sigma 0.5  Sonority sequencing, licensing, agreement and culminativity:
#                              common across languages, and all but exceptionless here.
#   Gap       mu 5, sigma 0.5  Has a phonetic reason, but loans and names break it with ease.
#   Step      mu 1, sigma 0.5  One rung further down a sonority ladder, past where words give out.
#   Tendency  mu 0             Whatever the lexicon says.
#   Detail    sigma 0.3        One cell of a large table, where a gap may be an accident.
#
# Laws and gaps are worded so as to overlap little: one fault is charged once.
format: 1
features: inline

# Between vowels, the longest of these goes with the second vowel. Borrowed onsets are left out, so
# that "pizza" and "marshmallow" divide as t.s and sh.m. A word can begin with any cluster, at a cost.
syllabify:
  [P, B, T, D, CH, JH, K, G, F, V, TH, DH, S, Z, SH, ZH, HH, M, "N", L, R, W, "Y",
   P L, B L, K L, G L, F L, S L, P R, B R, T R, D R, K R, G R, F R, TH R, SH R,
   T W, D W, K W, G W, TH W, S W, P Y, B Y, K Y, G Y, F Y, V Y, HH Y, M Y,
   S P, S T, S K, S M, S N, S P L, S P R, S P Y, S T R, S K L, S K R, S K W, S K Y]

classes:
  Vowel: "[+syllabic]"
  Consonant: "[-syllabic]"
  Onset: "[-rhyme]"
  Coda: "[+rhyme]"
  # Manner, in order of rising sonority
  Obstruent: "[-sonorant]"
  Stop: "{P B T D K G}"
  Affricate: "{CH JH}"
  Fricative: "{F V TH DH S Z SH ZH}"
  Sibilant: "[+strident]"
  Sonorant: "[-syllabic, +sonorant]"
  Nasal: "[+nasal]"
  Approximant: "[-syllabic, +approximant]"
  Liquid: "{L R}"
  Glide: "{W Y}"
  Voiced: "[-sonorant, +voice]"
  Voiceless: "[-sonorant, -voice]"
  # Place
  Labial: "{P B F V M}"
  Dental: "{TH DH}"
  Alveolar: "{T D S Z N}"
  Palatal: "{CH JH SH ZH}"
  Velar: "{K G NG}"
  Peripheral: "Labial | Velar"
  Appendix: "{T D S Z TH} & Coda"
  # Vowels
  Main: "[+main_stress]"
  Secondary: "[+stress, -main_stress]"
  Stressed: "[+stress]"
  Weak: "[-stress]"
  Checked: "{IH EH AE AH UH} & Stressed"
  Long: "{IY EY OW UW ER AY AW OY}"
  Low: "{AA AO}"
  Reduced: "{AH0 IH0}"
  Front: "{IY IH EY EH AE}"
  Round: "{UW UH OW AO OY}"

tiers:
  syllable: "Vowel"
  stress: "Stressed"
  rime: "Vowel | Coda"

constraints:
  # ------------------------------------------------------------------------------------------------
  # 1. Sonority
  #
  # Obstruents < nasals < liquids < glides. An onset climbs this scale steeply and a coda descends
  # it. The lexicon teaches the first rung of each ladder; the others say that a greater departure
  # is worse, so that blick > bnick > bdick > nbick > lbick.
  # ------------------------------------------------------------------------------------------------
  - name: OnsetRise
    pattern: "(Onset - {S SH}) (Onset - Approximant) | (Onset & Sonorant) (Onset & Approximant - {Y})"
    note: An onset cluster is an obstruent and an approximant, unless a sibilant begins it. *bn, *ml
    mu: 8
    sigma: 0.5
    weight: 8.878713
  - name: OnsetPlateau
    pattern: "(Onset - {S SH}) (Onset & Obstruent) | (Onset & Sonorant) (Onset & Nasal) | (Onset & Approximant) (Onset & Liquid) | (Onset & Glide) (Onset & Glide)"
    note: It is worse if sonority does not rise at all. *bd, *mn, *rl
    mu: 1
    sigma: 0.5
    weight: 1.527377
  - name: OnsetFall
    pattern: "(Onset & Sonorant) (Onset & Obstruent) | (Onset & Approximant) (Onset & Nasal) | (Onset & Glide) (Onset & Liquid)"
    note: It is worse again if sonority falls. *nb, *lm
    mu: 1
    sigma: 0.5
    weight: 1.109108
  - name: OnsetSteepFall
    pattern: "(Onset & Approximant) (Onset & Obstruent) | (Onset & Glide) (Onset & Nasal)"
    note: It is worst if sonority falls by two steps or more. *lb, *rt
    mu: 1
    sigma: 0.5
    weight: 1.060964
  - name: CodaFall
    pattern: "(Coda - Approximant) (Coda & Nasal) | (Coda - {R}) (Coda & {L}) | Coda (Coda & {R})"
    note: A sonorant in a coda follows only something more sonorous. Film, curl, but *fiml, *fimn
    mu: 8
    sigma: 0.5
    weight: 7.920046
  - name: CodaRise
    pattern: "(Coda & Obstruent) (Coda & Sonorant) | (Coda & Nasal) (Coda & Approximant) | (Coda & {L}) (Coda & {R})"
    note: It is worse if sonority rises. *fipm, *filr
    mu: 1
    sigma: 0.5
    weight: 0.866106
  - name: CodaSteepRise
    pattern: "(Coda & Obstruent) (Coda & Approximant)"
    note: It is worst if sonority rises by two steps or more. *fipl
    mu: 1
    sigma: 0.5
    weight: 0.912576

  # ------------------------------------------------------------------------------------------------
  # 2. Onsets
  # ------------------------------------------------------------------------------------------------
  - name: OnsetEngma
    pattern: "Onset & {NG}"
    note: No syllable begins with the velar nasal.
    mu: 8
    sigma: 0.5
    weight: 8.081589
  - name: SibilantAndObstruent
    pattern: "(Onset & {S SH}) (Onset & Obstruent - {P T K F})"
    note: An obstruent after a sibilant is voiceless, and a stop or /f/. *sb, *sh-s
    mu: 8
    sigma: 0.5
    weight: 8.469644
  - name: HomorganicLabials
    pattern: "(Onset & Labial & Obstruent) {W}"
    note: Labials do not precede /w/, except in loans such as pueblo.
    mu: 5
    sigma: 0.5
    weight: 5.772367
  - name: HomorganicCoronals
    pattern: "(Onset & {T D TH}) {L}"
    note: Coronal stops and /θ/ do not precede /l/. *tl, *dl
    mu: 8
    sigma: 0.5
    weight: 8.044833
  - name: VoicedFricativeCluster
    pattern: "(Onset & {V DH Z ZH}) {L R} | (Onset & {DH Z ZH}) {W}"
    note: A voiced fricative is too sonorous to begin a cluster. ?vroom, ?zloty
    mu: 5
    sigma: 0.5
    weight: 5.417608
  - name: AffricateCluster
    pattern: "(Onset & {CH JH HH}) {L R} | (Onset & Affricate) {W}"
    note: An affricate fills its onset, and /h/ takes no liquid. *chl, *jr, *hl
    mu: 8
    sigma: 0.5
    weight: 8.070972
  - name: AspiratedW
    pattern: "(Onset & {HH}) {W}"
    note: Most speakers have merged which with witch.
    weight: 3.932746
  - name: SibilantPlace
    pattern: "(Onset & {S}) {R} | (Onset & {SH}) {P T K F M N L W}"
    note: The sibilant is /ʃ/ before /r/ and /s/ elsewhere. Shrink, slink, but ?srink, ?schlep
    mu: 5
    sigma: 0.5
    weight: 5.385534
  - name: CoronalYod
    pattern: "(Onset & [+coronal]) {Y} | (Onset & {W Y}) {Y}"
    note: American English has dropped /j/ after coronals, as in tune and new.
    mu: 5
    sigma: 0.5
    weight: 5.43398
  - name: YodNeedsU
    pattern: "Onset {Y} (Vowel - {UW UH AH0 ER0})"
    note: After a consonant, /j/ comes only with /u/ and its reductions. Cute, but *kyat
    mu: 5
    sigma: 0.5
    weight: 5.648594
  - name: ClusterWAndRound
    pattern: "Onset {W} {UW UH OW AW OY}"
    note: A cluster with /w/ avoids a rounded vowel. Swoop and quote are among the few.
    weight: 1.103929
  - name: GlideAndLikeVowel
    pattern: ["{W} {UW}", "{Y} {IY IH AY}"]
    note: A glide avoids the vowel that is most like it. Woo, ye
    weight: 2.505756
  - name: RhoticOnsetAndVowel
    pattern: "{R} {ER1 ER2}"
    note: /r/ does not precede its own syllabic form.
    weight: 2.753433
  - name: RareThreeInOnset
    pattern: "(Onset & {S}) ({T} {W} | {K} {L} | {F M N} Onset)"
    note: Not every two good pairs make a good triple. Sclerosis, but ?stw, ?sfr
    weight: 1.259992
  - name: ClusterWithL
    pattern: "(Onset & C) {L}"
    for: {C: "{P B K G F S}"}
    note: How rare each ordinary cluster is, here and in the next four families.
    weights:
      {P: 1.032602, B: 1.345231, K: 1.368906, G: 1.155078, F: 0.72668, S: 1.452898}
  - name: ClusterWithR
    pattern: "(Onset & C) {R}"
    for: {C: "{P B T D K G F TH SH}"}
    weights:
      {P: 0.314344, B: 0.890212, T: 0, D: 1.00292, K: 0.903892, G: 0, F: 0.955419, TH: 0.125942,
       SH: 2.468642}
  - name: ClusterWithW
    pattern: "(Onset & C) {W}"
    for: {C: "{T D K G TH S}"}
    weights:
      {T: 2.707082, D: 3.313258, K: 1.403457, G: 2.668243, TH: 2.303583, S: 1.91535}
  - name: ClusterWithY
    pattern: "(Onset & C) {Y}"
    for: {C: "{P B K G F V HH M}"}
    weights:
      {P: 1.004343, B: 0.954556, K: 0.456549, G: 0.847611, F: 0.55483, V: 1.495343, HH: 0,
       M: 0.857618}
  - name: ClusterWithS
    pattern: "(Onset & {S}) C"
    for: {C: "{P T K F M N}"}
    weights:
      {P: 1.293015, T: 0.675679, K: 0.967848, F: 3.897823, M: 1.911665, "N": 2.645676}
  - name: InitialCluster
    pattern: "# Onset Onset"
    note: What any cluster costs at the start of a word.
    weight: 0.07848
  - name: MedialCluster
    pattern: "(Vowel | Coda) Onset (Onset & C)"
    for: {C: [Obstruent, Nasal, "{L}", "{R}", "{W}", "{Y}"]}
    weights:
      {Obstruent: 0, Nasal: 1.21951, "{L}": 1.223671, "{R}": 1.610783, "{W}": 1.110699,
       "{Y}": 0.331428}
  - name: WeakCluster
    pattern: "Onset (Onset & C) Weak"
    for: {C: [Obstruent, Nasal, "{L}", "{R}", "{W}"]}
    note: Stressless syllables prefer simple onsets.
    weights:
      {Obstruent: 0.088312, Nasal: 0.443166, "{L}": 0.886032, "{R}": 0.335825, "{W}": 0}
  - name: OnsetAndVowel
    pattern: "C (V & Stressed)"
    for:
      C: [Labial, Palatal, Velar, Liquid, "{W}", "{Y}"]
      V: ["{IY IH}", "{EY EH}", "{AE AY}", "{AA AO}", "{UW UH}", "{ER}"]
    note: The onset's place bears only lightly on the vowel.
    sigma: 0.3
    weights:
      {"Labial {IY IH}": 0.38559, "Labial {EY EH}": 0.376145, "Labial {AE AY}": 0.198581,
       "Labial {AA AO}": 0.172919, "Labial {UW UH}": 0.929221, "Labial {ER}": 0,
       "Palatal {IY IH}": 0.156923, "Palatal {EY EH}": 0.206405, "Palatal {AE AY}": 0.571702,
       "Palatal {AA AO}": 0.620298, "Palatal {UW UH}": 0, "Palatal {ER}": 0.136446,
       "Velar {IY IH}": 1.514435, "Velar {EY EH}": 0.688676, "Velar {AE AY}": 0.547791,
       "Velar {AA AO}": 0, "Velar {UW UH}": 0.91621, "Velar {ER}": 0.589097,
       "Liquid {IY IH}": 0.25848, "Liquid {EY EH}": 0.323292, "Liquid {AE AY}": 0.265166,
       "Liquid {AA AO}": 0.621407, "Liquid {UW UH}": 0.216087, "Liquid {ER}": 1.369426,
       "{W} {IY IH}": 0.113538, "{W} {EY EH}": 0.366831, "{W} {AE AY}": 0.931576,
       "{W} {AA AO}": 0, "{W} {UW UH}": 0, "{W} {ER}": 0.089258, "{Y} {IY IH}": 0,
       "{Y} {EY EH}": 1.300153, "{Y} {AE AY}": 1.192721, "{Y} {AA AO}": 0.907067,
       "{Y} {UW UH}": 0, "{Y} {ER}": 0.265483}
  - name: OnsetAndWeakVowel
    pattern: "C V"
    for:
      C: [Labial, Palatal, Velar, Liquid, "Glide | {HH}"]
      V: ["{AH0}", "{IH0}", "{IY0}", "{ER0}"]
    sigma: 0.3
    weights:
      {"Labial {AH0}": 0.203852, "Labial {IH0}": 1.180111, "Labial {IY0}": 1.266303,
       "Labial {ER0}": 0.426757, "Palatal {AH0}": 0, "Palatal {IH0}": 1.973734,
       "Palatal {IY0}": 1.350271, "Palatal {ER0}": 1.090176, "Velar {AH0}": 0.689141,
       "Velar {IH0}": 2.882008, "Velar {IY0}": 1.918158, "Velar {ER0}": 1.339846,
       "Liquid {AH0}": 0.12385, "Liquid {IH0}": 0.651957, "Liquid {IY0}": 0,
       "Liquid {ER0}": 1.199512, "Glide | {HH} {AH0}": 1.58214, "Glide | {HH} {IH0}": 1.244828,
       "Glide | {HH} {IY0}": 1.513844, "Glide | {HH} {ER0}": 1.954995}

  # ------------------------------------------------------------------------------------------------
  # 3. Codas
  #
  # The lexicon has stems, so clusters that only inflection makes (dogs, robbed) count as rare.
  # ------------------------------------------------------------------------------------------------
  - name: CodaGlide
    pattern: "Coda & {W Y HH}"
    note: Glides and /h/ need a vowel after them. A diphthong is one segment.
    mu: 8
    sigma: 0.5
    weight: 8.984458
  - name: CodaVoicing
    pattern: "[+rhyme, -sonorant, αvoice] [+rhyme, -sonorant, -αvoice]"
    note: Obstruents in a coda agree in voicing. Width and midst are the exceptions.
    mu: 8
    sigma: 0.5
    weight: 7.256104
  - name: CodaNasalPlace
    pattern: "(Coda & {N NG}) (Coda & Labial - Nasal) | (Coda & {M N}) (Coda & {K G}) | (Coda & {M NG}) (Coda & Palatal)"
    note: A nasal shares the place of the next consonant in its coda. Lamp, link, but *lanp, *limk
    mu: 8
    sigma: 0.5
    weight: 7.577416
  - name: NasalAndAppendix
    pattern: "(Coda & {M NG}) Appendix"
    note: An ending need not share the nasal's place. Dreamt, warmth, rings
    weight: 4.848056
  - name: NasalAndVoicedPeripheral
    pattern: "(Coda & Nasal) (Coda & {B G V DH ZH})"
    note: Final /b/ and /g/ have been lost after nasals, as in lamb and long.
    mu: 5
    sigma: 0.5
    weight: 5.379081
  - name: CodaObstruents
    pattern: "(Coda & Obstruent - {S}) (Coda & Obstruent - Appendix) | (Coda & {S}) (Coda & Obstruent - Appendix - {P K})"
    note: After an obstruent comes only a plain coronal, apart from /sp/ and /sk/. Act, but *atk
    mu: 8
    sigma: 0.5
    weight: 7.45412
  - name: CodaSibilants
    pattern: "(Coda & Sibilant) (Coda & {S Z})"
    note: The plural takes a vowel after a sibilant. Bushes, not *bushs
    mu: 8
    sigma: 0.5
    weight: 8.004568
  - name: VoicedCodaCluster
    pattern: "(Coda & Voiced) (Coda & Voiced)"
    note: Two voiced obstruents end hardly any stem. Adze
    weight: 3.415007
  - name: CodaFricatives
    pattern: "(Coda & Fricative) (Coda & Fricative)"
    note: Two fricatives end hardly any stem. Fifth
    weight: 4.877844
  - name: TwoInCoda
    pattern: "Coda Coda"
    note: What any cluster costs.
    weight: 0.061371
  - name: RareInCluster
    pattern: ["Coda (Coda & {DH ZH G})", "(Coda & {DH ZH TH SH CH JH B G V Z}) Coda"]
    note: Consonants that are uncommon alone are hardly found in clusters.
    weight: 2.165656
  - name: ThreeInCoda
    pattern: "Coda Coda Coda"
    note: A third consonant costs more than its two pairs do.
    weight: 1.494984
  - name: ThirdIsAppendix
    pattern: "Coda Coda (Coda - Appendix)"
    note: A third consonant is a plain coronal. Text, glimpse, but *lilmp
    weight: 1.532318
  - name: CodaAfterL
    pattern: "(Coda & {L}) (Coda & C)"
    for: {C: ["{P}", "{B G}", "{T}", "{D}", "{K}", Affricate, "{F V}", Dental, "{S Z}", "{SH ZH}", "{M}", "{N}"]}
    note: How rare each ordinary cluster is, here and in the next five families.
    weights:
      {"{P}": 2.852169, "{B G}": 3.828053, "{T}": 2.29424, "{D}": 1.551683, "{K}": 2.914633,
       Affricate: 3.559706, "{F V}": 2.492149, Dental: 3.611574, "{S Z}": 3.968066,
       "{SH ZH}": 4.162886, "{M}": 2.982125, "{N}": 4.282145}
  - name: CodaAfterR
    pattern: "(Coda & {R}) (Coda & C)"
    for: {C: ["{P}", "{B G}", "{T}", "{D}", "{K}", Affricate, "{F V}", Dental, "{S Z}", "{SH ZH}", "{M N}", "{L}"]}
    weights:
      {"{P}": 1.576856, "{B G}": 1.817037, "{T}": 0, "{D}": 0.044897, "{K}": 0.6904,
       Affricate: 1.566671, "{F V}": 2.555914, Dental: 2.187872, "{S Z}": 1.40698,
       "{SH ZH}": 2.13995, "{M N}": 0.850723, "{L}": 2.980039}
  - name: CodaAfterNasal
    pattern: "(Coda & Nasal) (Coda & C)"
    for: {C: ["{P}", "{T}", "{D}", "{K}", Affricate, "{F SH}", "{TH}", "{S}", "{Z}"]}
    weights:
      {"{P}": 0.978592, "{T}": 0, "{D}": 0.431337, "{K}": 0.473737, Affricate: 1.733144,
       "{F SH}": 4.172603, "{TH}": 2.368857, "{S}": 0.745058, "{Z}": 2.300213}
  - name: CodaAfterS
    pattern: "(Coda & {S}) (Coda & C)"
    for: {C: "{P T K}"}
    weights: {P: 3.109694, T: 0.582239, K: 2.246402}
  - name: CodaBeforeT
    pattern: "(Coda & C) (Coda & {T})"
    for: {C: ["{P}", "{K}", "{F}", "Palatal | Dental"]}
    weights:
      {"{P}": 2.713399, "{K}": 0.842213, "{F}": 2.888628, "Palatal | Dental": 3.716707}
  - name: CodaBeforeS
    pattern: "(Coda & C) (Coda & {S})"
    for: {C: "{P T K}"}
    weights: {P: 3.406839, T: 3.864906, K: 0.804642}
  - name: CodaBeforeTheta
    pattern: "(Coda & (Stop | Affricate)) (Coda & {TH})"
    note: After a stop, /θ/ is always the suffix of depth and eighth.
    weight: 4.285611

  # ------------------------------------------------------------------------------------------------
  # 4. Rimes
  #
  # A stressed rime has room for about three positions, of which a long vowel takes two. What goes
  # beyond that is coronal and at the edge of the word.
  # ------------------------------------------------------------------------------------------------
  - name: CheckedVowel
    pattern: "Checked (# | Vowel)"
    note: A stressed lax vowel needs a consonant after it. *bih, *beh-o
    mu: 8
    sigma: 0.5
    weight: 7.808836
  - name: OpenReduced
    pattern: ["{IH0} #", "Reduced Vowel"]
    note: Reduced vowels do not precede vowels, and stressless /ɪ/ is tense at the end of a word.
    mu: 8
    sigma: 0.5
    weight: 7.483139
  - name: LongAndCluster
    pattern: "Long Coda Coda"
    note: A long vowel leaves little room for two consonants. Paint, field
    weight: 1.62391
  - name: LongAndPeripheralCluster
    pattern: "Long (Coda & Peripheral) Coda | Long Coda (Coda & Peripheral)"
    note: Two consonants after a long vowel are both coronal. Paint, but *paimp, *feelk
    weight: 2.103097
  - name: LongAndMedialCoda
    pattern: "Long Coda Onset"
    note: Inside a word, a closed syllable has a short vowel. Chamber is unusual.
    weight: 2.500651
  - name: LongAndEngma
    pattern: "(Long | Coda & Liquid) (Coda & {NG})"
    note: The velar nasal acts as a cluster, and follows only short vowels. ?boing
    mu: 5
    sigma: 0.5
    weight: 5.900753
  - name: RareBeforeEngma
    pattern: "({EH UH AA} & Stressed) {NG}"
    note: Of the short vowels, these seldom precede it. Length, honk
    weight: 2.47073
  - name: DiphthongAndPeripheral
    pattern: "{AW OY} (Coda & Peripheral)"
    note: /aʊ/ and /ɔɪ/ are closed only by coronals. Loud, coin, but ?loub, ?coik
    weight: 3.206195
  - name: VowelBeforeR
    pattern: "V (Coda & {R})"
    for: {V: ["{AE AH ER IY EY OW UW AY AW OY}", "{IH EH UH}", "{AA}"]}
    note: Only the vowels of near, square, cure, start and north precede /r/ in a coda.
    weights:
      {"{AE AH ER IY EY OW UW AY AW OY}": 3.801299, "{IH EH UH}": 1.97346, "{AA}": 0.129183}
  - name: FrontVowelAndRCluster
    pattern: "(Vowel - Low) (Coda & {R}) Coda"
    note: Before /r/ and a consonant, all but the vowels of part and port have merged as in bird.
    weight: 2.069337
  - name: WeakAndCluster
    pattern: "Reduced Coda (Coda & C)"
    for: {C: ["{T S}", "{D Z}", "Coda - {T S D Z}"]}
    note: A stressless syllable ends in few clusters, nearly all as in -ent, -ence and -est.
    weights: {"{T S}": 0.470422, "{D Z}": 2.863988, "Coda - {T S D Z}": 3.555742}
  - name: WeakLongAndCoda
    pattern: "V Coda"
    for: {V: ["{IY0 OW0 UW0}", "{ER0}"]}
    note: A stressless tense vowel is in an open syllable.
    weights: {"{IY0 OW0 UW0}": 4.527582, "{ER0}": 3.757816}
  - name: WeakRime
    pattern: "V (Coda & C)"
    for:
      V: ["{AH0}", "{IH0}"]
      C: ["{K G}", "{NG}", Palatal, "{V}", "{M}", "{N}", "{L}"]
    note: The reduced vowel is high before velars and palatals, and schwa before sonorants.
    weights:
      {"{AH0} {K G}": 3.267943, "{AH0} {NG}": 4.878698, "{AH0} Palatal": 2.033849,
       "{AH0} {V}": 4.577757, "{AH0} {M}": 0.170294, "{AH0} {N}": 0, "{AH0} {L}": 0,
       "{IH0} {K G}": 0, "{IH0} {NG}": 1.763097, "{IH0} Palatal": 0, "{IH0} {V}": 0,
       "{IH0} {M}": 0.597354, "{IH0} {N}": 0.536919, "{IH0} {L}": 3.157072}
  - name: Rime
    pattern: "(V & Main) (Coda & C) (# | Coda)"
    for:
      V: ["{IY}", "{IH}", "{EY}", "{EH}", "{AE}", "{AA}", "{AO}", "{OW}", "{UW}", "{AH}", "{ER}", "{AY}"]
      C: "{P B T D K G F V S Z M N L}"
    note: How rare each pairing of vowel and final consonant is, beyond the rarity of its parts.
    sigma: 0.3
    weights:
      {"{IY} P": 0, "{IY} B": 0.21087, "{IY} T": 0.247468, "{IY} D": 0.484502,
       "{IY} K": 0.402899, "{IY} G": 0.080934, "{IY} F": 0, "{IY} V": 0, "{IY} S": 0.165377,
       "{IY} Z": 0.05233, "{IY} M": 0, "{IY} N": 0.280384, "{IY} L": 0.374819, "{IH} P": 0,
       "{IH} B": 0.44788, "{IH} T": 0.456654, "{IH} D": 0.936416, "{IH} K": 0.739913,
       "{IH} G": 0.115948, "{IH} F": 0, "{IH} V": 0.064352, "{IH} S": 0.29205, "{IH} Z": 0,
       "{IH} M": 0.212377, "{IH} N": 0.810607, "{IH} L": 0.370709, "{EY} P": 0.156258,
       "{EY} B": 0.283598, "{EY} T": 0.070106, "{EY} D": 0.267407, "{EY} K": 0.676986,
       "{EY} G": 0.14775, "{EY} F": 0.239912, "{EY} V": 0, "{EY} S": 0, "{EY} Z": 0,
       "{EY} M": 0, "{EY} N": 0, "{EY} L": 0.317301, "{EH} P": 0.08439, "{EH} B": 0.680445,
       "{EH} T": 0.253495, "{EH} D": 0.787766, "{EH} K": 0.475117, "{EH} G": 0.323456,
       "{EH} F": 0.270239, "{EH} V": 0.26612, "{EH} S": 0, "{EH} Z": 0.335436,
       "{EH} M": 0.446381, "{EH} N": 0.341889, "{EH} L": 0.176385, "{AE} P": 0,
       "{AE} B": 0.134801, "{AE} T": 0.913992, "{AE} D": 0.934976, "{AE} K": 0.532486,
       "{AE} G": 0, "{AE} F": 0, "{AE} V": 0.204629, "{AE} S": 0.329686, "{AE} Z": 0.050235,
       "{AE} M": 0.08016, "{AE} N": 0.739499, "{AE} L": 1.324755, "{AA} P": 0, "{AA} B": 0,
       "{AA} T": 0.42795, "{AA} D": 0.702123, "{AA} K": 0.505606, "{AA} G": 0,
       "{AA} F": 0.245223, "{AA} V": 0.477444, "{AA} S": 1.003415, "{AA} Z": 0.543609,
       "{AA} M": 0.328166, "{AA} N": 0.956254, "{AA} L": 0.913085, "{AO} P": 0.38073,
       "{AO} B": 0.275722, "{AO} T": 0.331445, "{AO} D": 0.474218, "{AO} K": 0.693943,
       "{AO} G": 0.004552, "{AO} F": 0, "{AO} V": 0.296277, "{AO} S": 0.181195,
       "{AO} Z": 0.144461, "{AO} M": 0.60239, "{AO} N": 0.749404, "{AO} L": 0,
       "{OW} P": 0.070298, "{OW} B": 0, "{OW} T": 0.480246, "{OW} D": 0.597315,
       "{OW} K": 0.432388, "{OW} G": 0.009889, "{OW} F": 0.322078, "{OW} V": 0.122621,
       "{OW} S": 0.268219, "{OW} Z": 0, "{OW} M": 0.241592, "{OW} N": 0.439979, "{OW} L": 0,
       "{UW} P": 0, "{UW} B": 0.057254, "{UW} T": 0.44187, "{UW} D": 0.697752,
       "{UW} K": 1.17469, "{UW} G": 0.217033, "{UW} F": 0.057673, "{UW} V": 0.359454,
       "{UW} S": 0, "{UW} Z": 0, "{UW} M": 0.035676, "{UW} N": 0.670068, "{UW} L": 0.973685,
       "{AH} P": 0.177188, "{AH} B": 0, "{AH} T": 0.494393, "{AH} D": 0.760843,
       "{AH} K": 0.447049, "{AH} G": 0, "{AH} F": 0, "{AH} V": 0, "{AH} S": 0,
       "{AH} Z": 0.048147, "{AH} M": 0, "{AH} N": 0.647251, "{AH} L": 0.365584,
       "{ER} P": 0.190527, "{ER} B": 0, "{ER} T": 0.183829, "{ER} D": 0.640563,
       "{ER} K": 0.473499, "{ER} G": 0, "{ER} F": 0.02896, "{ER} V": 0, "{ER} S": 0,
       "{ER} Z": 0.537954, "{ER} M": 0, "{ER} N": 0.680065, "{ER} L": 0.653075,
       "{AY} P": 0.284229, "{AY} B": 0, "{AY} T": 0.234486, "{AY} D": 0.583768,
       "{AY} K": 1.034735, "{AY} G": 0.279616, "{AY} F": 0.109778, "{AY} V": 0,
       "{AY} S": 0.194168, "{AY} Z": 0.02294, "{AY} M": 0.268522, "{AY} N": 0.413278,
       "{AY} L": 0.712109}
  - name: LongVowelRime
    pattern: "(Long & Stressed) (Coda & C)"
    for: {C: ["{B G}", "{CH JH}", "{SH}", "{F TH}"]}
    note: A long vowel is rarer still before a consonant that is itself marked. Robe, leash, loaf
    weights:
      {"{B G}": 1.278298, "{CH JH}": 0.30926, "{SH}": 1.742888, "{F TH}": 0.46681}
  - name: ShortVowelRime
    pattern: "Checked (Coda & {V DH Z ZH})"
    note: A voiced fricative favours a long vowel. Leave, breathe, rouge, but love
    weight: 1.250549
  - name: FootVowelRime
    pattern: "{UH} (Coda - {K D T L R SH})"
    note: The vowel of foot has few codas. Book, good, put, pull, push
    weight: 2.647599
  - name: SuffixRime
    pattern: ["{EY2} (Coda - {T})", "{AY2} (Coda - {Z T D N})"]
    note: Under secondary stress these vowels are mostly in -ate, -ize, -ite, -ide and -ine.
    weight: 1.816005
  - name: FinalVowel
    pattern: "V #"
    for: {V: ["{AH0}", "{ER0}", "{IY0 OW0}", "{UW0}", "Low", "{ER1 ER2}", "Long & Stressed - {ER}"]}
    note: How rare each vowel is at the end of a word.
    weights:
      {"{AH0}": 2.158935, "{ER0}": 0.162392, "{IY0 OW0}": 0, "{UW0}": 3.366872, Low: 1.419638,
       "{ER1 ER2}": 0.546629, "Long & Stressed - {ER}": 0.684837}
  - name: OpenMedialVowel
    pattern: "V Onset"
    for: {V: "Main | {ER0 IY0 OW0 UW0}"}
    note: How rare each vowel is in an open syllable inside a word.
    weights:
      {IY0: 2.420006, IY1: 0.793513, IH1: 0, EY1: 0, EH1: 0.026525, AE1: 0.031722, AA1: 0,
       AO1: 0.361952, OW0: 0.670617, OW1: 0.56184, UH1: 0.569748, UW0: 2.319383, UW1: 0.812725,
       AH1: 0.601633, ER0: 2.320499, ER1: 0.292691, AY1: 1.06394, AW1: 2.173731, OY1: 1.632903}
  - name: OpenSecondary
    pattern: "(Secondary & V) Onset"
    for: {V: [Checked, Long]}
    weights: {Checked: 0.350109, Long: 1.878865}
  - name: VowelBeforeOnsetR
    pattern: "V (Onset & {R})"
    for: {V: ["Reduced", "Long", "{AE1 AE2 AH1 AH2 AA1 AA2}"]}
    note: The mergers before /r/ reach across a syllable boundary; schwa and /r/ are one vowel.
    weights: {Reduced: 3.370941, Long: 2.440928, "{AE1 AE2 AH1 AH2 AA1 AA2}": 2.07659}
  - name: CheckedBeforeGlide
    pattern: "Checked {W Y HH}"
    note: A glide or /h/ cannot close a lax vowel's syllable, even in part.
    weight: 3.166363

  # ------------------------------------------------------------------------------------------------
  # 5. Contacts between syllables
  # ------------------------------------------------------------------------------------------------
  - name: Geminate
    pattern: "Coda=x Consonant=x"
    note: Consonants are doubled only across the parts of a compound.
    mu: 8
    sigma: 0.5
    weight: 8.081944
  - name: Contact
    pattern: "(Coda & A) (Onset & B)"
    for:
      A: [Stop, "Fricative | Affricate", Nasal, Liquid]
      B: [Stop, "Fricative | Affricate", Nasal, Liquid, Glide, "{HH}"]
    note: Sonority should fall from one syllable to the next. Al.ter is better than at.las.
    weights:
      {"Stop Stop": 0.905836, "Stop Fricative | Affricate": 0.565045, "Stop Nasal": 2.03821,
       "Stop Liquid": 2.656632, "Stop Glide": 1.678189, "Stop {HH}": 0.125428,
       "Fricative | Affricate Stop": 1.362309,
       "Fricative | Affricate Fricative | Affricate": 1.234606,
       "Fricative | Affricate Nasal": 1.221218, "Fricative | Affricate Liquid": 3.439793,
       "Fricative | Affricate Glide": 1.007147, "Fricative | Affricate {HH}": 0.60646,
       "Nasal Stop": 0, "Nasal Fricative | Affricate": 0.516943, "Nasal Nasal": 2.385477,
       "Nasal Liquid": 3.980162, "Nasal Glide": 0, "Nasal {HH}": 0, "Liquid Stop": 0.032417,
       "Liquid Fricative | Affricate": 0.502039, "Liquid Nasal": 0.392525,
       "Liquid Liquid": 2.053078, "Liquid Glide": 0, "Liquid {HH}": 0.101406}
  - name: ContactVoicing
    pattern: "(Coda & [-sonorant, αvoice]) (Onset & [-sonorant, -αvoice])"
    note: Obstruents tend to agree in voicing across syllables too.
    weight: 1.836104
  - name: ContactNasalPlace
    pattern: "(Coda & {N NG}) (Onset & {P B}) | (Coda & {M}) (Onset & Obstruent - Labial) | (Coda & {NG}) (Onset - Velar)"
    note: A nasal takes the place of the next obstruent. Timber, finger, but input
    weight: 3.783518
  - name: ContactNAndVelar
    pattern: "(Coda & {N}) (Onset & Velar)"
    note: Before a velar, a prefix may keep its /n/. Income, concur
    weight: 1.307592
  - name: ContactPeripheral
    pattern: "(Coda & Obstruent) (Onset & Peripheral & Obstruent)"
    note: The second of two obstruents is usually coronal. Chapter, but napkin
    weight: 1.186347
  - name: ContactCoronalStop
    pattern: "(Coda & {T D}) (Onset & Obstruent)"
    note: The first of two obstruents is seldom a coronal stop. Actor, but ?atkor
    weight: 1.224103
  - name: ContactSibilants
    pattern: "(Coda & Sibilant) (Onset & Sibilant - {CH}) | (Coda & {T D}) (Onset & {T D TH DH CH JH})"
    note: Nearly identical consonants are avoided as doubled ones are.
    weight: 2.648782
  - name: ContactLabials
    pattern: "(Coda & Labial & Obstruent) (Onset & (Labial | {W}))"
    note: Labials avoid each other across syllables too. Obvious, subway
    weight: 0.506291
  - name: ContactAfterCluster
    pattern: "Coda Coda Onset"
    note: Inside a word, a coda seldom has two consonants. Antler, pumpkin
    weight: 1.297637
  - name: Hiatus
    pattern: "V Vowel"
    for: {V: ["{IY0}", "{UW0 OW0}", "{ER0}", "{IY EY OY} & Stressed", "{AY AW}", "{UW OW} & Stressed", "{ER1 ER2}", Low]}
    note: A vowel before a vowel is best if it ends in a glide. Radio, lion, but ?drawing
    weights:
      {"{IY0}": 0, "{UW0 OW0}": 1.041128, "{ER0}": 0, "{IY EY OY} & Stressed": 2.057426,
       "{AY AW}": 1.514442, "{UW OW} & Stressed": 2.020383, "{ER1 ER2}": 1.194851,
       Low: 4.765432}
  - name: HiatusBefore
    pattern: "Vowel V"
    for: {V: [Stressed, "{IY0}", "{IH0}", "{ER0}"]}
    weights:
      {Stressed: 1.665659, "{IY0}": 0.623721, "{IH0}": 1.67884, "{ER0}": 0.602577}
  - name: LikeVowelsInHiatus
    pattern: ["{IY} {IY IH1 IH2}", "{UW OW AW} {UW UH OW W}", "{ER} {ER R}", "{IY EY AY OY} {Y}"]
    note: A vowel does not run into its like.
    weight: 2.162456

  # ------------------------------------------------------------------------------------------------
  # 6. Stress
  # ------------------------------------------------------------------------------------------------
  - name: NeedsMainStress
    pattern: "# Secondary* #"
    tier: stress
    note: A word has a main stress.
    mu: 8
    sigma: 0.5
    weight: 8.048827
  - name: OneMainStress
    pattern: "Main Secondary* Main"
    tier: stress
    note: A word has only one main stress.
    mu: 8
    sigma: 0.5
    weight: 9.374999
  - name: NeedsVowel
    pattern: "# #"
    tier: syllable
    note: A word has a syllable.
    mu: 8
    sigma: 0.5
    weight: 8.000001
  - name: MainStressRight
    pattern: "Main Secondary"
    tier: stress
    note: The main stress is the last stress.
    weight: 0.340832
  - name: TwoAfterMainStress
    pattern: "Main Secondary Secondary"
    tier: stress
    note: At most one stress follows it.
    weight: 1.843624
  - name: ClashAfterMain
    pattern: "Main Stressed"
    tier: syllable
    note: Stressed syllables avoid each other. Insect
    weight: 0.466532
  - name: MedialClash
    pattern: "[] Stressed Stressed"
    tier: syllable
    note: A clash is worse away from the start of the word. Electricity
    weight: 1.645436
  - name: Lapse
    pattern: "Weak Weak"
    tier: syllable
    note: Stressless syllables avoid each other. Canada
    weight: 0.924305
  - name: LongLapse
    pattern: "Weak Weak Weak"
    tier: syllable
    note: Three in a row come only from suffixes. Accuracy
    weight: 1.556356
  - name: InitialLapse
    pattern: "# Weak Weak"
    tier: syllable
    note: One of the first two syllables is stressed.
    weight: 2.9206
  - name: LapseAfterMain
    pattern: "Main Weak Weak Stressed"
    tier: syllable
    note: The main stress is not far from the last foot. Catamaran
    weight: 1.326802
  - name: FinalMainStress
    pattern: "[] Main #"
    tier: syllable
    note: The main stress is not final, except in a monosyllable.
    weight: 1.210109
  - name: FinalSecondary
    pattern: "Secondary #"
    tier: syllable
    note: The last syllable is stressless.
    weight: 0.705525
  - name: EarlyMainStress
    pattern: "Main [] [] [] | Main Stressed []"
    tier: syllable
    note: The main stress is on one of the last three syllables, and not just before another foot.
    weight: 0.593482
  - name: SecondaryBeforeFinalWeak
    pattern: "Secondary Weak Weak #"
    tier: syllable
    note: A foot that is three syllables from the end has the main stress.
    weight: 2.066204
  - name: WeightToStress
    pattern: "Vowel Coda* Weak Coda+ Vowel"
    tier: rime
    note: A closed syllable inside a word attracts stress. Agenda, not *ágenda
    weight: 1.312298
  - name: WeakH
    pattern: "(Vowel | Coda) {HH} Weak"
    note: Inside a word, /h/ begins a stressed syllable. Vehicular, but ve(h)icle
    weight: 0.82914

  # ------------------------------------------------------------------------------------------------
  # 7. Co-occurrence
  #
  # Like consonants avoid each other across a vowel, the more so if the first is in a cluster.
  # ------------------------------------------------------------------------------------------------
  - name: SamePlace
    pattern: "(Onset & P) (Main | Reduced) P"
    for: {P: [Labial, Velar, Palatal, "{L}", "{R}"]}
    note: The consonants around a vowel differ in place. Bomb, kick, judge, lull and roar are unusual.
    weights:
      {Labial: 1.220338, Velar: 1.059602, Palatal: 2.154649, "{L}": 3.04749, "{R}": 2.182099}
  - name: SamePlaceAfterS
    pattern: ["(Onset & {S}) {P M} Main {P B M}", "(Onset & {S}) {K} Main {K G}"]
    note: After /s/, the avoidance is nearly absolute. ?spep, ?smam, ?skak
    weight: 1.066746

  # ------------------------------------------------------------------------------------------------
  # 8. One constraint for each segment and position
  #
  # These make the fine differences among well-formed words.
  # ------------------------------------------------------------------------------------------------
  - name: Initial
    pattern: "# C"
    for: {C: "Onset - {NG P B K S M R}"}
    note: How rare each consonant is at the start of a word.
    weights:
      {T: 0.734683, D: 0.558954, CH: 1.811121, JH: 1.240435, G: 0.820104, F: 0.265088,
       V: 0.944435, TH: 2.602179, DH: 3.786871, Z: 3.311402, SH: 1.592914, ZH: 4.999953,
       HH: 0.604359, "N": 1.189063, L: 0.326852, W: 0.833087, "Y": 1.174723}
  - name: InitialVowel
    pattern: "# V"
    for: {V: [Checked, Low, "Long & Stressed", Reduced, "Long & Weak"]}
    note: Words prefer to begin with a consonant.
    weights:
      {Checked: 0, Low: 0.108197, "Long & Stressed": 0.941317, Reduced: 0,
       "Long & Weak": 1.65169}
  - name: InitialBeforeOther
    pattern: "# C Onset* (Vowel - Main)"
    for: {C: ["{S M T V}", "Onset - {D R K P S M T V}"]}
    note: A word whose main stress comes later tends to begin with a prefix, as in de-, re-, con-.
    weights: {"{S M T V}": 0.988907, "Onset - {D R K P S M T V}": 1.27775}
  - name: Medial
    pattern: "(Vowel | Coda) C"
    for: {C: "Onset - {NG}"}
    note: How rare each consonant is at the start of a later syllable.
    weights:
      {P: 0.302356, B: 0.445272, T: 0.089238, D: 0.814671, CH: 1.246191, JH: 0.159675, K: 0,
       G: 0.843822, F: 1.079025, V: 1.198577, TH: 2.689662, DH: 4.455251, S: 1.059654,
       Z: 2.033844, SH: 0.579994, ZH: 2.875355, HH: 3.625234, M: 0, "N": 0.228945, L: 0.417614,
       R: 0, W: 1.039801, "Y": 1.094426}
  - name: BeforeWeak
    pattern: "(Vowel | Coda) C Weak"
    for: {C: "Onset - {NG HH}"}
    note: How much rarer it is inside a foot, as in city.
    weights:
      {P: 1.001034, B: 0.500647, T: 0.686922, D: 0.816965, CH: 0.972955, JH: 1.346516,
       K: 0.411942, G: 0.511473, F: 0.661945, V: 0.246872, TH: 1.194933, DH: 0, S: 0.339847,
       Z: 0.179035, SH: 0, ZH: 0.252044, M: 0.54281, "N": 0.855386, L: 0.042084, R: 0,
       W: 1.89571, "Y": 0}
  - name: BeforeMedialStress
    pattern: "(Vowel | Coda) C Stressed"
    for: {C: [Stop, Fricative, Palatal, Dental, Nasal, "{L}", "{R}", Glide]}
    note: How much rarer each kind is at the start of a later foot, as in attack.
    weights:
      {Stop: 1.4153, Fricative: 0.683758, Palatal: 2.673689, Dental: 0.652943, Nasal: 1.350235,
       "{L}": 0.376035, "{R}": 0.4938, Glide: 2.713023}
  - name: FinalAfterMain
    pattern: "Main C #"
    for: {C: "Coda - {W Y HH T D K N L R}"}
    note: How rare each consonant is alone at the end of a word, after the main stress, as in cap.
    weights:
      {P: 1.168761, B: 1.090021, CH: 1.904281, JH: 2.135541, G: 1.486305, F: 1.480082,
       V: 1.232418, TH: 2.376148, DH: 3.397496, S: 0.955186, Z: 1.151414, SH: 1.709457,
       ZH: 3.536828, M: 0.942609, NG: 1.165195}
  - name: FinalAfterSecondary
    pattern: "Secondary C #"
    for: {C: ["{D K N L R}", "{P F S M}", "Coda - {T Z D K N L R P F S M}"]}
    note: How rare it is there after a secondary stress, as in handicap.
    weights:
      {"{D K N L R}": 0.563933, "{P F S M}": 1.550873,
       "Coda - {T Z D K N L R P F S M}": 2.870479}
  - name: FinalAfterWeak
    pattern: "Weak C #"
    for: {C: "Coda - {W Y HH}"}
    note: How rare it is there after a stressless vowel, as in rabbit.
    weights:
      {P: 4.139023, B: 5.024181, T: 1.721066, D: 2.598884, CH: 4.358443, JH: 1.624815, K: 0,
       G: 3.907696, F: 4.695936, V: 0.525072, TH: 4.774753, DH: 5.880834, S: 1.181452,
       Z: 4.344034, SH: 1.810782, ZH: 4.893755, M: 1.15831, "N": 0.085535, NG: 0.486524, L: 0,
       R: 3.118401}
  - name: MedialCoda
    pattern: "Vowel C Onset"
    for: {C: "Coda - {W Y HH}"}
    note: How rare it is before another syllable, as in captain.
    weights:
      {P: 1.730129, B: 1.087546, T: 1.404304, D: 0.911528, CH: 3.541491, JH: 3.063509,
       K: 0.017401, G: 0.96604, F: 2.716664, V: 2.093635, TH: 3.350002, DH: 3.596824,
       S: 0.092818, Z: 1.654859, SH: 2.989659, ZH: 3.45158, M: 0.227067, "N": 0, NG: 0.096821,
       L: 1.927744, R: 0}
  - name: Nucleus
    pattern: "V"
    for: {V: "Vowel - {IY1 IH1 EY1 EH1 AE1} - {EY0 EH0 AE0 AA0 AO0 UH0 AY0 AW0 OY0}"}
    note: How rare each vowel is, at each level of stress.
    weights:
      {IY0: 0.640517, IY2: 2.6247, IH0: 1.076194, IH2: 3.158251, EY2: 1.623488, EH2: 2.874788,
       AE2: 3.088355, AA1: 0.436769, AA2: 3.647494, AO1: 1.149741, AO2: 4.363456, OW0: 3.160089,
       OW1: 0.527679, OW2: 3.41609, UH1: 2.058465, UH2: 5.883358, UW0: 2.300289, UW1: 0.116984,
       UW2: 3.375156, AH0: 0.546553, AH1: 0.845953, AH2: 5.377324, ER0: 0.575266, ER1: 0.646112,
       ER2: 4.030396, AY1: 0.060393, AY2: 1.804962, AW1: 1.216786, AW2: 4.776776, OY1: 1.95198,
       OY2: 4.783554}
  - name: UnreducedVowel
    pattern: "{EY0 EH0 AE0 AA0 AO0 UH0 AY0 AW0 OY0}"
    note: These vowels always bear some stress. Where CMUdict has them stressless, write 2 for 0.
    weight: 10.58921

fitted:
  record:
    lexicon: english
    words: 19402
    skipped: 0
    digest: "sha256:40d70fcce09f407d"
    counts: auto
    sigma: 1
    mu: 0
    log_likelihood: -320782.382
    objective: 322174.247
    converged: "true"
    version: "0.1.0"
  length: conditional
  length_counts:
    {1: 4, 2: 233, 3: 1770, 4: 2759, 5: 3065, 6: 2689, 7: 2397, 8: 2165, 9: 1670, 10: 1158,
     11: 745, 12: 414, 13: 199, 14: 76, 15: 34, 16: 18, 17: 6}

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
