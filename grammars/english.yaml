# The phonotactics of American English words, written for this project.
#
# A word's penalty is the sum of the weights of its violations. In the notes, * marks a form that
# is impossible and ? one that is marginal. The weights come from the bundled lexicon and the priors
# below, and from nothing else. After an edit, refit with:
#
#   maxent fit grammars/english.yaml english -o grammars/english.yaml
#
# A lexicon shows that a form is missing, but not how bad it would be. So each constraint is of one
# kind, and each kind has one prior.
#
#   Law       mu 8, sigma 0.5  Sonority, licensing, agreement, culminativity: common in the world's
#                              languages and all but exceptionless here. To break one is worse than
#                              to be almost any real monosyllable.
#   Gap       mu 5, sigma 0.5  Has a phonetic reason, but loans and names break it with ease. Five
#                              is about the range of ordinary monosyllables.
#   Step      mu 1, sigma 0.5  One rung down a sonority ladder, past where the words give out.
#   Tendency  mu 0, sigma 1    Whatever the lexicon says. This is the default.
#   Detail    mu 0, sigma 0.3  One cell of a large table, where a gap may be an accident.
#   Affix     mu 0, sigma 0.1  A detail that a few affixes dominate. Each recurs hundreds of times,
#                              so the lexicon overstates its evidence.
#
# Laws and gaps are worded so as to overlap little: one fault is charged once. A member of a family
# that weighs 0 is among the commonest of its kind.
format: 2
features: inline

# Between vowels, the longest of these goes with the second vowel. Borrowed onsets are left out, so
# that pizza divides as t.s and marshmallow as sh.m. A word may begin with any cluster, at a cost.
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
  Hiss: "Sibilant & Fricative"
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

tiers:
  syllable: "Vowel"
  stress: "Stressed"
  head: "Onset | Vowel"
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
    pattern: "(Onset - Hiss) (Onset - Approximant) | (Onset & Sonorant) (Onset & Approximant - {Y})"
    note: An onset cluster is an obstruent and an approximant, unless a sibilant begins it. *bn, *ml
    mu: 8
    sigma: 0.5
    weight: 8.909158
  - name: SibilantRise
    pattern: "(Onset & Hiss - {S}) (Onset - Approximant)"
    note:
      Only /s/ is wholly exempt. After another sibilant a shallow rise is a little worse. ?shn, ?zm
    mu: 1
    sigma: 0.5
    weight: 0.534622
  - name: OnsetPlateau
    pattern:
      "(Onset - {S}) (Onset & Obstruent)
       | (Onset & Sonorant) (Onset & Nasal)
       | (Onset & Approximant) (Onset & Liquid)
       | (Onset & Glide) (Onset & Glide)"
    note: It is worse if sonority does not rise at all. *bd, *mn, *rl
    mu: 1
    sigma: 0.5
    weight: 1.645342
  - name: OnsetFall
    pattern:
      "(Onset & Sonorant) (Onset & Obstruent)
       | (Onset & Approximant) (Onset & Nasal)
       | (Onset & Glide) (Onset & Liquid)"
    note: It is worse again if sonority falls. *nb, *lm
    mu: 1
    sigma: 0.5
    weight: 1.106741
  - name: OnsetSteepFall
    pattern: "(Onset & Approximant) (Onset & Obstruent) | (Onset & Glide) (Onset & Nasal)"
    note: It is worst if sonority falls by two steps or more. *lb, *rt
    mu: 1
    sigma: 0.5
    weight: 1.053606
  - name: CodaFall
    pattern: "(Coda - Approximant) (Coda & Nasal) | (Coda - {R}) (Coda & {L}) | Coda (Coda & {R})"
    note: A sonorant in a coda follows only something more sonorous. Film, curl, but *fiml, *fimn
    mu: 8
    sigma: 0.5
    weight: 7.891431
  - name: CodaRise
    pattern:
      "(Coda & Obstruent) (Coda & Sonorant)
       | (Coda & Nasal) (Coda & Approximant)
       | (Coda & {L}) (Coda & {R})"
    note: It is worse if sonority rises. *fipm, *filr
    mu: 1
    sigma: 0.5
    weight: 0.870874
  - name: CodaSteepRise
    pattern: "(Coda & Obstruent) (Coda & Approximant)"
    note: It is worst if sonority rises by two steps or more. *fipl
    mu: 1
    sigma: 0.5
    weight: 0.928141

  # ------------------------------------------------------------------------------------------------
  # 2. Onsets
  #
  # Of the clusters that sonority allows, English drops those whose members share a place, and those
  # that begin with an affricate or a voiced fricative. The rest differ in how common they are.
  # ------------------------------------------------------------------------------------------------
  - name: OnsetEngma
    pattern: "Onset & {NG}"
    note: No syllable begins with the velar nasal.
    mu: 8
    sigma: 0.5
    weight: 8.113808
  - name: SibilantAndObstruent
    pattern:
      "(Onset & {S SH}) (Onset & Obstruent - {P T K F})
       | (Onset & {Z ZH}) (Onset & Obstruent - {B D G V})"
    note:
      An obstruent after a sibilant shares its voicing, and is a stop or a labial. *sb, *zp, *sth
    mu: 8
    sigma: 0.5
    weight: 8.519693
  - name: HomorganicLabials
    pattern: "(Onset & Labial & Obstruent) {W}"
    note: Labials do not precede /w/, except in loans such as pueblo.
    mu: 5
    sigma: 0.5
    weight: 5.858082
  - name: HomorganicCoronals
    pattern: "(Onset & {T D TH}) {L}"
    note: Coronal stops and /θ/ do not precede /l/. *tl, *dl
    mu: 8
    sigma: 0.5
    weight: 8.054235
  - name: VoicedFricativeCluster
    pattern: "(Onset & {V DH}) {L R} | (Onset & {DH}) {W} | (Onset & {Z ZH}) {B D G V M N L R W}"
    note: A voiced fricative is too sonorous to begin a cluster. ?vroom, ?zloty
    mu: 5
    sigma: 0.5
    weight: 5.587155
  - name: AffricateCluster
    pattern: "(Onset & {CH JH HH}) {L R} | (Onset & Affricate) {W}"
    note: An affricate fills its onset, and /h/ takes no liquid. *chl, *jr, *hl
    mu: 8
    sigma: 0.5
    weight: 8.100389
  - name: AspiratedW
    pattern: "(Onset & {HH}) {W}"
    note: Most speakers have merged which with witch.
    weight: 4.266223
  - name: SibilantPlace
    pattern: "(Onset & {S}) {R} | (Onset & {SH}) {P T K F M N L W}"
    note: The sibilant is /ʃ/ before /r/ and /s/ elsewhere. Shrink, slink, but ?srink, ?schlep
    mu: 5
    sigma: 0.5
    weight: 5.059335
  - name: CoronalYod
    pattern: "(Onset & [+coronal]) {Y} | (Onset & {W Y}) {Y}"
    note: American English has dropped /j/ after coronals, as in tune and new.
    mu: 5
    sigma: 0.5
    weight: 5.601547
  - name: YodNeedsU
    pattern: "Onset {Y} (Vowel - {UW UH AH0 ER0})"
    note: After a consonant, /j/ comes only with /u/ and its reductions. Cute, but *kyat
    mu: 5
    sigma: 0.5
    weight: 5.712887
  - name: ClusterWAndRound
    pattern: "Onset {W} {UW UH OW AW OY}"
    note: A cluster with /w/ avoids a rounded vowel. Swoop and quote are among the few.
    weight: 0.946885
  - name: GlideAndLikeVowel
    pattern: ["{W} {UW}", "{Y} {IY IH AY}"]
    note: A glide avoids the vowel that is most like it. Woo, ye
    weight: 2.361688
  - name: RhoticOnsetAndVowel
    pattern: "{R} {ER1 ER2}"
    note: /r/ does not precede its own syllabic form.
    weight: 3.309353
  - name: RareThreeInOnset
    pattern: "(Onset & {S}) ({T} {W} | {K} {L} | {F M N} Onset)"
    note: Not every two good pairs make a good triple. Sclerosis, but ?stw, ?sfr
    weight: 1.614632
  - name: ClusterWithL
    pattern: "(Onset & C) {L}"
    for: {C: "{P B K G F S}"}
    note: How rare each ordinary cluster with /l/ is. Play, blue, clay, glue, fly, sly
    weights:
      {P: 1.174884, B: 1.402402, K: 1.201983, G: 1.026306, F: 0.835595, S: 1.553966}
  - name: ClusterWithR
    pattern: "(Onset & C) {R}"
    for: {C: "{P B T D K G F TH SH}"}
    note: The same with /r/. Pray, tree, three, shrew
    weights:
      {P: 0.312954, B: 0.918983, T: 0.126455, D: 0.916586, K: 0.684187, G: 0, F: 1.023219,
       TH: 0.093778, SH: 1.597388}
  - name: ClusterWithW
    pattern: "(Onset & C) {W}"
    for: {C: "{T D K G TH S}"}
    note: The same with /w/. Twin, dwell, queen, thwart
    weights:
      {T: 1.916436, D: 3.268636, K: 1.29936, G: 2.017404, TH: 2.30585, S: 2.041316}
  - name: ClusterWithY
    pattern: "(Onset & C) {Y}"
    for: {C: "{P B K G F V HH M}"}
    note: The same with /j/. Pure, cute, view, huge
    weights:
      {P: 1.218032, B: 1.338334, K: 0.577862, G: 0.689473, F: 1.076334, V: 2.01311,
       HH: 0.541039, M: 1.15269}
  - name: ClusterWithS
    pattern: "(Onset & {S}) C"
    for: {C: "{P T K F M N}"}
    note: The same after /s/. Spy, sty, sphere, snow
    weights:
      {P: 1.276666, T: 0.486122, K: 1.197282, F: 4.15744, M: 1.711169, "N": 2.324923}
  - name: MedialCluster
    pattern: "(Vowel | Coda) Onset (Onset & C)"
    for: {C: [Nasal, "{L}", "{R}", "{W}", "{Y}"]}
    note: Most clusters are rarer inside a word than at its start.
    weights:
      {Nasal: 1.505803, "{L}": 1.031347, "{R}": 1.149922, "{W}": 0.827143, "{Y}": 0}
  - name: InitialOnlyCluster
    pattern: "(Vowel | Coda) (Onset & {SH}) {R} | (Vowel | Coda) (Onset & {T}) {W}"
    note: These are rarer there still. Shrink and twin, but few words like mushroom and between
    weight: 2.178713
  - name: MedialOnlyCluster
    pattern: "# {G} {W Y}"
    note: These are found inside words, and begin hardly any. Language, figure, but guava
    weight: 2.408654
  - name: OnsetAndVowel
    pattern: "C (V & Stressed)"
    for:
      C: [Labial, Palatal, Velar, Liquid, "{W}", "{Y}"]
      V: ["{IY IH}", "{EY EH}", "{AE AY}", "{AA AO}", "{UW UH}", "{ER}"]
    note: The onset's place bears only lightly on the vowel, and then largely through con- and com-.
    sigma: 0.1
    weights:
      {"Labial {IY IH}": 0.265043, "Labial {EY EH}": 0.249752, "Labial {AE AY}": 0.042744,
       "Labial {AA AO}": 0.100519, "Labial {UW UH}": 0.594594, "Labial {ER}": 0,
       "Palatal {IY IH}": 0, "Palatal {EY EH}": 0, "Palatal {AE AY}": 0.203406,
       "Palatal {AA AO}": 0.254208, "Palatal {UW UH}": 0, "Palatal {ER}": 0,
       "Velar {IY IH}": 0.92775, "Velar {EY EH}": 0.406758, "Velar {AE AY}": 0.262682,
       "Velar {AA AO}": 0, "Velar {UW UH}": 0.411596, "Velar {ER}": 0.206224,
       "Liquid {IY IH}": 0.079378, "Liquid {EY EH}": 0.125654, "Liquid {AE AY}": 0.039839,
       "Liquid {AA AO}": 0.423683, "Liquid {UW UH}": 0.061741, "Liquid {ER}": 0.474072,
       "{W} {IY IH}": 0, "{W} {EY EH}": 0.049665, "{W} {AE AY}": 0.342166, "{W} {AA AO}": 0,
       "{W} {UW UH}": 0, "{W} {ER}": 0, "{Y} {IY IH}": 0, "{Y} {EY EH}": 0.37416,
       "{Y} {AE AY}": 0.262108, "{Y} {AA AO}": 0.2257, "{Y} {UW UH}": 0, "{Y} {ER}": 0.017789}
  - name: OnsetAndWeakVowel
    pattern: "C V"
    for:
      C: [Labial, Palatal, Velar, Liquid, "Glide | {HH}"]
      V: ["{AH0}", "{IH0}", "{IY0}", "{ER0}"]
    note: Which stressless vowel follows an onset is mostly a matter of suffixes.
    sigma: 0.1
    weights:
      {"Labial {AH0}": 0, "Labial {IH0}": 0.76378, "Labial {IY0}": 0.738946,
       "Labial {ER0}": 0.083143, "Palatal {AH0}": 0, "Palatal {IH0}": 0.712257,
       "Palatal {IY0}": 0.242574, "Palatal {ER0}": 0.087131, "Velar {AH0}": 0,
       "Velar {IH0}": 1.211068, "Velar {IY0}": 0.613876, "Velar {ER0}": 0.272178,
       "Liquid {AH0}": 0.163408, "Liquid {IH0}": 0.472336, "Liquid {IY0}": 0,
       "Liquid {ER0}": 0.838682, "Glide | {HH} {AH0}": 0.857367, "Glide | {HH} {IH0}": 0.374305,
       "Glide | {HH} {IY0}": 0.361449, "Glide | {HH} {ER0}": 0.763787}

  # ------------------------------------------------------------------------------------------------
  # 3. Codas
  #
  # Consonants in a coda agree in voicing and place, and what follows an obstruent is a coronal.
  # The lexicon has stems, so clusters that only inflection makes (dogs, robbed) count as rare.
  # ------------------------------------------------------------------------------------------------
  - name: CodaGlide
    pattern: "Coda & {W Y HH}"
    note: Glides and /h/ need a vowel after them. A diphthong is one segment.
    mu: 8
    sigma: 0.5
    weight: 8.822576
  - name: CodaVoicing
    pattern: "[+rhyme, -sonorant, αvoice] [+rhyme, -sonorant, -αvoice]"
    note: Obstruents in a coda agree in voicing. Width and midst are the exceptions.
    mu: 8
    sigma: 0.5
    weight: 7.415177
  - name: CodaNasalPlace
    pattern:
      "(Coda & {N NG}) (Coda & Labial - Nasal)
       | (Coda & {M N}) (Coda & {K G})
       | (Coda & {M NG}) (Coda & Palatal)"
    note: A nasal shares the place of the next consonant in its coda. Lamp, link, but *lanp, *limk
    mu: 8
    sigma: 0.5
    weight: 7.579929
  - name: NasalAndAppendix
    pattern: "(Coda & {M NG}) Appendix"
    note: An ending need not share the nasal's place. Dreamt, warmth, rings
    weight: 4.200774
  - name: NasalAndVoicedPeripheral
    pattern: "(Coda & Nasal) (Coda & {B G V DH ZH})"
    note: Final /b/ and /g/ have been lost after nasals, as in lamb and long.
    mu: 5
    sigma: 0.5
    weight: 5.18817
  - name: CodaObstruents
    pattern:
      "(Coda & Obstruent - {S}) (Coda & Obstruent - Appendix)
       | (Coda & {S}) (Coda & Obstruent - Appendix - {P K})"
    note: After an obstruent comes only a plain coronal, apart from /sp/ and /sk/. Act, but *atk
    mu: 8
    sigma: 0.5
    weight: 7.406693
  - name: CodaSibilants
    pattern: "(Coda & Sibilant) (Coda & {S Z})"
    note: The plural takes a vowel after a sibilant. Bushes, not *bushs
    mu: 8
    sigma: 0.5
    weight: 8.016044
  - name: VoicedCodaCluster
    pattern: "(Coda & Voiced) (Coda & Voiced)"
    note: Two voiced obstruents end hardly any stem. Adze
    weight: 5.048673
  - name: CodaFricatives
    pattern: "(Coda & Fricative & Voiceless) (Coda & Fricative & Voiceless)"
    note: Nor do two voiceless fricatives. Fifth
    weight: 4.731241
  - name: RareInCluster
    pattern: ["(Coda & Sonorant) (Coda & {DH ZH G})", "(Coda & {TH SH CH}) (Coda & {T})"]
    note: Consonants that are uncommon alone are hardly found in clusters.
    weight: 4.12132
  - name: ThreeInCoda
    pattern: "Coda Coda Coda"
    note: A third consonant costs more than its two pairs do.
    weight: 1.931762
  - name: ThirdIsAppendix
    pattern: "Coda Coda (Coda - Appendix)"
    note: A third consonant is a plain coronal. Text, glimpse, but *lilmp
    weight: 1.446174
  - name: CodaAfterL
    pattern: "(Coda & {L}) (Coda & C)"
    for:
      C: ["{P}", "{B G}", "{T}", "{D}", "{K}", Affricate, "{F V}", Dental, "{S Z}", "{SH ZH}",
          "{M}", "{N}"]
    note: How rare each ordinary coda is that begins with /l/. Help, bulb, belt, film
    weights:
      {"{P}": 2.407326, "{B G}": 3.370061, "{T}": 1.094636, "{D}": 1.761031, "{K}": 2.492695,
       Affricate: 3.211397, "{F V}": 2.133323, Dental: 3.122087, "{S Z}": 3.440668,
       "{SH ZH}": 3.726033, "{M}": 2.538185, "{N}": 3.910051}
  - name: CodaAfterR
    pattern: "(Coda & {R}) (Coda & C)"
    for:
      C: ["{P}", "{B G}", "{T}", "{D}", "{K}", Affricate, "{F V}", Dental, "{S Z}", "{SH ZH}",
          "{M N}", "{L}"]
    note: The same after /r/. Harp, art, arch, arm
    weights:
      {"{P}": 0.859363, "{B G}": 1.036261, "{T}": 0, "{D}": 0, "{K}": 0, Affricate: 0.952041,
       "{F V}": 1.983054, Dental: 1.449645, "{S Z}": 0.871562, "{SH ZH}": 1.405618,
       "{M N}": 0.138623, "{L}": 2.469564}
  - name: CodaAfterNasal
    pattern: "(Coda & Nasal) (Coda & C)"
    for: {C: ["{P}", "{T}", "{D}", "{K}", Affricate, "{F SH}", "{TH}", "{S}", "{Z}"]}
    note: The same after a nasal. Lamp, hand, bench, month
    weights:
      {"{P}": 0.593451, "{T}": 0, "{D}": 0.820917, "{K}": 0.126697, Affricate: 1.567896,
       "{F SH}": 3.905135, "{TH}": 2.172066, "{S}": 0.634107, "{Z}": 2.72411}
  - name: CodaAfterS
    pattern: "(Coda & {S}) (Coda & C)"
    for: {C: "{P T K}"}
    note: The same after /s/. Wasp, nest, desk
    weights: {P: 2.609927, T: 0.356764, K: 1.748473}
  - name: CodaBeforeT
    pattern: "(Coda & C) (Coda & {T})"
    for: {C: "{P K F}"}
    note: The same before /t/. Apt, act, left
    weights: {P: 1.302293, K: 0.034659, F: 1.446898}
  - name: CodaBeforeS
    pattern: "(Coda & C) (Coda & {S})"
    for: {C: "{P T K}"}
    note: The same before /s/. Lapse, blitz, box
    weights: {P: 2.00796, T: 2.770772, K: 0}
  - name: CodaBeforeTheta
    pattern: "(Coda & (Stop | Affricate)) (Coda & {TH})"
    note: After a stop, /θ/ is always the suffix of depth and eighth.
    weight: 3.990262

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
    weight: 7.934666
  - name: OpenReduced
    pattern: ["{IH0} #", "Reduced Vowel"]
    note: Reduced vowels do not precede vowels, and stressless /ɪ/ is tense at the end of a word.
    mu: 8
    sigma: 0.5
    weight: 7.506399
  - name: LongAndCluster
    pattern: "Long Coda (Coda - {D Z})"
    note:
      A long vowel leaves little room for two consonants, though vowels lengthened in find and old.
    weight: 1.677754
  - name: LongAndPeripheralCluster
    pattern: "Long (Coda & Peripheral) (Coda - {D Z}) | Long Coda (Coda & Peripheral)"
    note: Two consonants after a long vowel are both coronal. Paint, but *paimp, *feelk
    weight: 2.644171
  - name: LongAndMedialCoda
    pattern: "Long Coda Onset"
    note: Inside a word, a closed syllable has a short vowel. Chamber is unusual.
    weight: 2.648383
  - name: LongAndEngma
    pattern: "(Long | Coda & Liquid) (Coda & {NG})"
    note: The velar nasal acts as a cluster, and follows only short vowels. ?boing
    mu: 5
    sigma: 0.5
    weight: 5.408506
  - name: RareBeforeEngma
    pattern: "({EH UH AA} & Stressed) {NG}"
    note: Of the short vowels, these seldom precede the velar nasal. Length, honk
    weight: 1.630711
  - name: DiphthongAndPeripheral
    pattern: "{AW OY} (Coda & Peripheral)"
    note: /aʊ/ and /ɔɪ/ are closed only by coronals. Loud, coin, but ?loub, ?coik
    weight: 3.123639
  - name: VowelBeforeR
    pattern: "V (Coda & {R})"
    for: {V: ["{AE AH ER IY EY OW UW AW OY}", "{AY}", "{IH EH UH AA}"]}
    note: Only the vowels of near, square, cure, start and north precede /r/ in a coda.
    weights:
      {"{AE AH ER IY EY OW UW AW OY}": 3.135106, "{AY}": 1.06332, "{IH EH UH AA}": 0.129112}
  - name: VowelBeforeRCluster
    pattern: "(Vowel - Low) (Coda & {R}) Consonant"
    note: Before /r/ and a consonant, most vowels have merged as in bird. Part and port remain.
    weight: 3.554382
  - name: WeakAndCluster
    pattern: "Reduced (Coda - {N S}) Coda | Reduced (Coda & {N S}) (Coda - {T S})"
    note: A stressless syllable ends in few clusters but those of -ent, -ence and -est. Husband
    weight: 2.730056
  - name: WeakLongAndCoda
    pattern: "V Coda"
    for: {V: ["{IY0 OW0 UW0}", "{ER0}"]}
    note: A stressless tense vowel is in an open syllable.
    weights: {"{IY0 OW0 UW0}": 4.854305, "{ER0}": 4.010816}
  - name: WeakRime
    pattern: "V (Coda & C)"
    for:
      V: ["{AH0}", "{IH0}"]
      C: ["{K G}", "{NG}", Palatal, "{V}", "{M}", "{N}", "{L}"]
    note: The reduced vowel is high before velars and palatals, and schwa before sonorants.
    sigma: 0.1
    weights:
      {"{AH0} {K G}": 1.720679, "{AH0} {NG}": 1.212329, "{AH0} Palatal": 1.586392,
       "{AH0} {V}": 1.367363, "{AH0} {M}": 0.117259, "{AH0} {N}": 0, "{AH0} {L}": 0,
       "{IH0} {K G}": 0, "{IH0} {NG}": 0.264505, "{IH0} Palatal": 0.39379, "{IH0} {V}": 0,
       "{IH0} {M}": 0.269732, "{IH0} {N}": 0.169649, "{IH0} {L}": 0.907532}
  - name: Rime
    pattern: "(V & Main) (Coda & C) (# | Coda)"
    for:
      V: ["{IY}", "{IH}", "{EY}", "{EH}", "{AE}", "{AA}", "{AO}", "{OW}", "{UW}", "{AH}", "{ER}",
          "{AY}"]
      C: "{P B T D K G F V S Z M N L}"
    note: How rare each pairing of vowel and final consonant is, beyond the rarity of its parts.
    sigma: 0.3
    weights:
      {"{IY} P": 0.013928, "{IY} B": 0.159951, "{IY} T": 0.025599, "{IY} D": 0.269222,
       "{IY} K": 0, "{IY} G": 0.028068, "{IY} F": 0, "{IY} V": 0, "{IY} S": 0.086093,
       "{IY} Z": 0.035569, "{IY} M": 0, "{IY} N": 0.138387, "{IY} L": 0.229244, "{IH} P": 0,
       "{IH} B": 0.484235, "{IH} T": 0.239092, "{IH} D": 0.71787, "{IH} K": 0.573886,
       "{IH} G": 0.136452, "{IH} F": 0.022391, "{IH} V": 0.055926, "{IH} S": 0.141366,
       "{IH} Z": 0, "{IH} M": 0.121878, "{IH} N": 0.441907, "{IH} L": 0.160109,
       "{EY} P": 0.178147, "{EY} B": 0.23662, "{EY} T": 0, "{EY} D": 0.054451,
       "{EY} K": 0.195476, "{EY} G": 0.099959, "{EY} F": 0.15828, "{EY} V": 0, "{EY} S": 0,
       "{EY} Z": 0, "{EY} M": 0, "{EY} N": 0, "{EY} L": 0.181385, "{EH} P": 0.240226,
       "{EH} B": 0.717914, "{EH} T": 0.03974, "{EH} D": 0.569944, "{EH} K": 0.315756,
       "{EH} G": 0.347485, "{EH} F": 0.426887, "{EH} V": 0.26339, "{EH} S": 0,
       "{EH} Z": 0.326119, "{EH} M": 0.36882, "{EH} N": 0, "{EH} L": 0, "{AE} P": 0.004506,
       "{AE} B": 0.195862, "{AE} T": 0.74594, "{AE} D": 0.741812, "{AE} K": 0.39562,
       "{AE} G": 0, "{AE} F": 0.102755, "{AE} V": 0.207917, "{AE} S": 0.211864,
       "{AE} Z": 0.048146, "{AE} M": 0.011597, "{AE} N": 0.402991, "{AE} L": 1.178951,
       "{AA} P": 0, "{AA} B": 0, "{AA} T": 0.151504, "{AA} D": 0.423576, "{AA} K": 0.273516,
       "{AA} G": 0, "{AA} F": 0.316149, "{AA} V": 0.427148, "{AA} S": 0.83483,
       "{AA} Z": 0.477978, "{AA} M": 0.177054, "{AA} N": 0.528059, "{AA} L": 0.661693,
       "{AO} P": 0.465946, "{AO} B": 0.305165, "{AO} T": 0.191886, "{AO} D": 0.322744,
       "{AO} K": 0.603141, "{AO} G": 0.028987, "{AO} F": 0, "{AO} V": 0.300106,
       "{AO} S": 0.090479, "{AO} Z": 0.142167, "{AO} M": 0.565216, "{AO} N": 0.472059,
       "{AO} L": 0, "{OW} P": 0.115769, "{OW} B": 0, "{OW} T": 0.325841, "{OW} D": 0.444478,
       "{OW} K": 0, "{OW} G": 0, "{OW} F": 0.271677, "{OW} V": 0.150906, "{OW} S": 0.236087,
       "{OW} Z": 0, "{OW} M": 0.241329, "{OW} N": 0.357673, "{OW} L": 0, "{UW} P": 0,
       "{UW} B": 0, "{UW} T": 0.257998, "{UW} D": 0.521059, "{UW} K": 0.76769,
       "{UW} G": 0.171674, "{UW} F": 0, "{UW} V": 0.365749, "{UW} S": 0, "{UW} Z": 0,
       "{UW} M": 0, "{UW} N": 0.572502, "{UW} L": 0.871474, "{AH} P": 0.336275, "{AH} B": 0,
       "{AH} T": 0.369963, "{AH} D": 0.624822, "{AH} K": 0.369574, "{AH} G": 0, "{AH} F": 0,
       "{AH} V": 0, "{AH} S": 0, "{AH} Z": 0.058862, "{AH} M": 0, "{AH} N": 0.377065,
       "{AH} L": 0.253597, "{ER} P": 0.260336, "{ER} B": 0, "{ER} T": 0.097505,
       "{ER} D": 0.564234, "{ER} K": 0.141812, "{ER} G": 0, "{ER} F": 0.011624, "{ER} V": 0,
       "{ER} S": 0, "{ER} Z": 0.581275, "{ER} M": 0, "{ER} N": 0.665138, "{ER} L": 0.603008,
       "{AY} P": 0.294009, "{AY} B": 0, "{AY} T": 0.014161, "{AY} D": 0.375138,
       "{AY} K": 0.600222, "{AY} G": 0.234701, "{AY} F": 0.016914, "{AY} V": 0,
       "{AY} S": 0.117368, "{AY} Z": 0.007718, "{AY} M": 0.228428, "{AY} N": 0.276622,
       "{AY} L": 0.578519}
  - name: LongVowelRime
    pattern: "(Long & Stressed) (Coda & C)"
    for: {C: ["{B G}", "{CH JH}", "{SH}", "{F TH}"]}
    note: A long vowel is rarer still before a consonant that is itself marked. Robe, leash, loaf
    weights:
      {"{B G}": 1.5583, "{CH JH}": 0.764417, "{SH}": 2.018144, "{F TH}": 0.856355}
  - name: ShortVowelRime
    pattern: "Checked (Coda & {V DH Z ZH})"
    note: A voiced fricative favours a long vowel. Leave, breathe, rouge, but love
    weight: 1.251614
  - name: FootVowelRime
    pattern: "{UH} (Coda - {K D T L R SH})"
    note: The vowel of foot has few codas. Book, good, put, pull, push
    weight: 2.737762
  - name: SuffixRime
    pattern: ["{EY2} (Coda - {T})", "{AY2} (Coda - {Z T D N})"]
    note: Under secondary stress these vowels are mostly in -ate, -ize, -ite, -ide and -ine.
    sigma: 0.1
    weight: 1.18576
  - name: FinalVowel
    pattern: "V #"
    for:
      V: ["{AH0}", "{ER0}", "{IY0 OW0}", "{UW0}", "Low", "{ER1 ER2}", "Long & Main - {ER}",
          "Long & Secondary - {ER}"]
    note: How rare each vowel is at the end of a word.
    weights:
      {"{AH0}": 1.689896, "{ER0}": 0, "{IY0 OW0}": 0, "{UW0}": 3.28396, Low: 1.263694,
       "{ER1 ER2}": 0.617028, "Long & Main - {ER}": 0.36821,
       "Long & Secondary - {ER}": 1.017553}
  - name: OpenMedialVowel
    pattern: "V Onset"
    for: {V: "Main | {ER0 IY0 OW0 UW0}"}
    note: How rare each vowel is in an open syllable inside a word.
    weights:
      {IY0: 2.761989, IY1: 0.976921, IH1: 0.214612, EY1: 0.280624, EH1: 0.246853, AE1: 0.248437,
       AA1: 0, AO1: 0.596453, OW0: 1.140845, OW1: 0.808187, UH1: 0.915828, UW0: 2.734578,
       UW1: 1.052325, AH1: 0.87909, ER0: 2.638536, ER1: 0.577318, AY1: 1.245064, AW1: 2.460702,
       OY1: 1.913038}
  - name: OpenSecondary
    pattern: "(Secondary & V) Onset"
    for: {V: [Checked, Long]}
    note: The same, for vowels with secondary stress.
    weights: {Checked: 0.639656, Long: 2.231424}
  - name: VowelBeforeOnsetR
    pattern: "V (Onset & {R})"
    for: {V: ["Reduced", "Long", "{AE1 AE2 AH1 AH2 AA1 AA2}"]}
    note: The mergers before /r/ reach across a syllable boundary; schwa and /r/ are one vowel.
    weights: {Reduced: 3.405942, Long: 2.559888, "{AE1 AE2 AH1 AH2 AA1 AA2}": 2.259489}
  - name: CheckedBeforeGlide
    pattern: "Checked {W Y HH}"
    note: A glide or /h/ cannot close a lax vowel's syllable, even in part.
    weight: 3.190388

  # ------------------------------------------------------------------------------------------------
  # 5. Contacts between syllables
  #
  # Prefixes and compounds bring almost any two consonants together, so nearly all of these are
  # tendencies.
  # ------------------------------------------------------------------------------------------------
  - name: Geminate
    pattern: "Coda=x Consonant=x"
    note: Consonants are doubled only across the parts of a compound.
    mu: 8
    sigma: 0.5
    weight: 8.037075
  - name: EngmaBeforeVowel
    pattern: "(Coda & {NG}) (Vowel | Onset & Approximant)"
    note: Inside a stem the velar nasal keeps its /g/. Finger, but sing-er
    weight: 4.197838
  - name: Contact
    pattern: "(Coda & A) (Onset & B)"
    for:
      A: [Stop, "Fricative | Affricate", Nasal, Liquid]
      B: [Stop, "Fricative | Affricate", Nasal, Liquid, Glide, "{HH}"]
    note: Sonority should fall from one syllable to the next. Al.ter is better than at.las.
    weights:
      {"Stop Stop": 1.055748, "Stop Fricative | Affricate": 0.926477, "Stop Nasal": 2.174304,
       "Stop Liquid": 2.742862, "Stop Glide": 0.647217, "Stop {HH}": 0.699302,
       "Fricative | Affricate Stop": 1.352498,
       "Fricative | Affricate Fricative | Affricate": 1.451545,
       "Fricative | Affricate Nasal": 1.236185, "Fricative | Affricate Liquid": 3.643997,
       "Fricative | Affricate Glide": 0, "Fricative | Affricate {HH}": 0.851587,
       "Nasal Stop": 0, "Nasal Fricative | Affricate": 0.715024, "Nasal Nasal": 2.521958,
       "Nasal Liquid": 4.163072, "Nasal Glide": 0, "Nasal {HH}": 0.066451, "Liquid Stop": 0,
       "Liquid Fricative | Affricate": 0.471668, "Liquid Nasal": 0.19414,
       "Liquid Liquid": 1.926789, "Liquid Glide": 0, "Liquid {HH}": 0}
  - name: ContactVoicing
    pattern: "(Coda & A) (Onset & Obstruent - A - {HH})"
    for: {A: [Voiced, Voiceless]}
    note: Obstruents tend to agree in voicing across syllables too. Absent, anecdote
    weights: {Voiced: 1.668156, Voiceless: 2.204222}
  - name: ContactNasalPlace
    pattern:
      "(Coda & {N NG}) (Onset & {P B})
       | (Coda & {M}) (Onset & Obstruent - {P B F})
       | (Coda & {NG}) (Onset - Velar - Approximant)"
    note: A nasal takes the place of the next obstruent. Timber, finger, but input
    weight: 3.853602
  - name: ContactNAndVelar
    pattern: "(Coda & {N}) (Onset & Velar)"
    note: Before a velar, a prefix may keep its /n/. Income, concur
    weight: 1.450259
  - name: ContactPeripheral
    pattern: "(Coda & Obstruent) (Onset & Peripheral & Obstruent)"
    note: The second of two obstruents is usually coronal. Chapter, but napkin
    weight: 1.127948
  - name: ContactCoronalStop
    pattern: "(Coda & {T D}) (Onset & Obstruent)"
    note: The first of two obstruents is seldom a coronal stop. Actor, but ?atkor
    weight: 1.18826
  - name: ContactSibilants
    pattern:
      "(Coda & Sibilant) (Onset & Sibilant - {CH})
       | (Coda & {T D}) (Onset & {T D TH DH CH JH})"
    note: Nearly identical consonants are avoided as doubled ones are.
    weight: 2.918491
  - name: ContactLabials
    pattern: "(Coda & Labial & Obstruent) (Onset & (Labial | {W}))"
    note: Labials avoid each other across syllables too. Obvious, subway
    weight: 0.58718
  - name: ContactAfterCluster
    pattern: "Coda Coda Onset"
    note: Inside a word, a coda seldom has two consonants. Antler, pumpkin
    weight: 1.414228
  - name: ContactAfterOralCluster
    pattern: "(Coda - Nasal) Coda Onset"
    note: It is rarer still if the first is not a nasal. Arctic
    weight: 0.797079
  - name: YodAfterCoda
    pattern: "(Coda - {N L}) {Y}"
    note: Across syllables /j/ mostly follows /n/ or /l/; other coronals fuse with it. Onion, nature
    weight: 1.695707
  - name: Hiatus
    pattern: "V Vowel"
    for:
      V: ["{IY0}", "{UW0 OW0}", "{ER0}", "{IY EY OY} & Stressed", "{AY AW}", "{UW OW} & Stressed",
          "{ER1 ER2}", Low]
    note: A vowel before a vowel is best if it ends in a glide. Radio, lion, but ?drawing
    weights:
      {"{IY0}": 0.613762, "{UW0 OW0}": 1.718241, "{ER0}": 0.577043,
       "{IY EY OY} & Stressed": 2.619112, "{AY AW}": 2.1205, "{UW OW} & Stressed": 2.608581,
       "{ER1 ER2}": 1.811669, Low: 5.135655}
  - name: HiatusBefore
    pattern: "Vowel V"
    for: {V: [Stressed, "{IY0}", "{IH0}", "{ER0}"]}
    note: The second vowel is best if it is schwa.
    weights:
      {Stressed: 1.927538, "{IY0}": 0.39159, "{IH0}": 1.557846, "{ER0}": 0.431641}
  - name: LikeVowelsInHiatus
    pattern: ["{IY} {IY IH1 IH2}", "{UW OW AW} {UW UH OW W}", "{ER} {ER R}", "{IY EY AY OY} {Y}"]
    note: A vowel does not run into its like.
    weight: 2.157392

  # ------------------------------------------------------------------------------------------------
  # 6. Stress
  #
  # Feet are trochees, and the last one is the strongest unless it is a single final syllable. These
  # constraints also choose the stress of a word that is typed without any.
  # ------------------------------------------------------------------------------------------------
  - name: NeedsMainStress
    pattern: "# Secondary* #"
    tier: stress
    note: A word has a main stress.
    mu: 8
    sigma: 0.5
    weight: 8.116024
  - name: OneMainStress
    pattern: "Main Secondary* Main"
    tier: stress
    note: A word has only one main stress.
    mu: 8
    sigma: 0.5
    weight: 9.223914
  - name: NeedsVowel
    pattern: "# #"
    tier: syllable
    note: A word has a syllable.
    mu: 8
    sigma: 0.5
    weight: 8.000004
  - name: MainStressRight
    pattern: "Main Secondary"
    tier: stress
    note: The main stress is the last stress.
    weight: 0.876295
  - name: MedialClash
    pattern: "[] Stressed Stressed"
    tier: syllable
    note: A clash is worse away from the start of the word. Electricity
    weight: 1.849691
  - name: Lapse
    pattern: "Weak Weak"
    tier: syllable
    note: Stressless syllables avoid each other. Canada
    weight: 0.996387
  - name: LongLapse
    pattern: "Weak Weak Weak"
    tier: syllable
    note: Three in a row come only from suffixes. Accuracy
    weight: 1.991228
  - name: InitialLapse
    pattern: "# Weak Weak"
    tier: syllable
    note: One of the first two syllables is stressed.
    weight: 2.92802
  - name: LapseAfterMain
    pattern: "Main Weak Weak Stressed"
    tier: syllable
    note: The main stress is not far from the last foot. Catamaran
    weight: 1.645319
  - name: FinalMainStress
    pattern: "[] Main #"
    tier: syllable
    note: The main stress is not final, except in a monosyllable.
    weight: 0.453522
  - name: FinalSecondary
    pattern: "Secondary #"
    tier: syllable
    note: The last syllable is stressless.
    weight: 0.474534
  - name: RetractedStress
    pattern: "Secondary Weak+ Main #"
    tier: syllable
    note:
      A final foot of one syllable yields the main stress to the foot before. Kangaroo is unusual.
    weight: 1.603271
  - name: MainStressBeforeFoot
    pattern: "Main Stressed []"
    tier: syllable
    note: A longer final foot takes the main stress. Helicopter is better than cucumber.
    weight: 1.173571
  - name: SecondaryBeforeFinalWeak
    pattern: "Secondary Weak Weak #"
    tier: syllable
    note: A foot that is three syllables from the end has the main stress.
    weight: 2.161198
  - name: WeightToStress
    pattern: "Vowel Coda* Weak Coda+ Vowel"
    tier: rime
    note: A closed syllable inside a word attracts stress. Agenda, not *ágenda
    weight: 1.160632
  - name: WeakH
    pattern: "(Vowel | Coda) {HH} Weak"
    note: Inside a word, /h/ begins a stressed syllable. Vehicular, but ve(h)icle
    weight: 1.341137

  # ------------------------------------------------------------------------------------------------
  # 7. Co-occurrence
  #
  # Like consonants avoid each other across a vowel, the more so after /s/.
  # ------------------------------------------------------------------------------------------------
  - name: SamePlace
    pattern: "(Onset & P) (Main | Reduced) P"
    for: {P: [Labial, Velar, Palatal, "{L}", "{R}"]}
    note:
      The consonants around a vowel differ in place. Bomb, kick, judge, lull and roar are unusual.
    weights:
      {Labial: 1.355107, Velar: 1.219147, Palatal: 2.230605, "{L}": 2.908379, "{R}": 2.314163}
  - name: SamePlaceAfterS
    pattern: ["(Onset & {S}) {P M} Main {P B M}", "(Onset & {S}) {K} Main {K G}"]
    note: After /s/, the avoidance is nearly absolute. ?spep, ?smam, ?skak
    weight: 0.96262

  # ------------------------------------------------------------------------------------------------
  # 8. Short words and long words
  #
  # Monosyllables are mostly Germanic and longer words mostly Latinate, and they favour different
  # consonants. Without these, the long words, which are most of the lexicon, would speak for both.
  # ------------------------------------------------------------------------------------------------
  - name: LatinateOnset
    pattern: "# ({S V M R} | {P} {R}) Main #"
    tier: head
    note: These are less common in monosyllables than in the lexicon at large.
    weight: 0.586293
  - name: OnsetlessMonosyllable
    pattern: "# Main #"
    tier: head
    note: A monosyllable has an onset.
    weight: 1.094616
  - name: NativeOnset
    pattern: "# ({W SH CH TH DH} Onset? | {S} {L W N M} | {T D} {W}) Main Onset* Vowel"
    tier: head
    note: These are more at home in monosyllables. Wit, chat, slip, twig
    weight: 0.309322
  - name: NativeOnsetBeforeMainStress
    pattern: "# {B D K G F TH SH S} (Onset & {L R W P T K M N}) (Vowel - Main)"
    note: Before the main stress, few clusters begin a word but those of pre-, pro- and trans-.
    weight: 1.806901
  - name: NativeCoda
    pattern: "Vowel Coda* Main Coda* (Coda & {P B K G F TH CH SH M NG}) #"
    tier: rime
    note: A final stress in a longer word is on a Latinate root, which seldom ends in these.
    weight: 1.416237
  - name: SuffixOnset
    pattern: ["(Vowel - {EY IH}) (Onset & {SH})", "(Vowel | Coda) {SH} (Vowel - {AH0})"]
    note: Inside a word, /ʃ/ is mostly in -ation, -ition and -cial.
    sigma: 0.1
    weight: 1.607337

  # ------------------------------------------------------------------------------------------------
  # 9. One constraint for each segment and position
  #
  # These make the fine differences among well-formed words. The commonest first consonants, main
  # vowels and last consonants are left free, which puts the best monosyllables near zero.
  # ------------------------------------------------------------------------------------------------
  - name: Initial
    pattern: "# C"
    for: {C: "Onset - {NG P B K S M R}"}
    note: How rare each consonant is at the start of a word.
    weights:
      {T: 0.824545, D: 0.442397, CH: 1.82704, JH: 1.4136, G: 0.962474, F: 0.311403, V: 0.963819,
       TH: 2.426557, DH: 3.59063, Z: 3.270527, SH: 1.634299, ZH: 5.152933, HH: 0.630064,
       "N": 1.142591, L: 0.452566, W: 0.85893, "Y": 1.666606}
  - name: InitialVowel
    pattern: "# V"
    for: {V: [Checked, Low, "Long & Stressed", Reduced, "Long & Weak"]}
    note: Words prefer to begin with a consonant.
    weights:
      {Checked: 0, Low: 0.139354, "Long & Stressed": 0.914453, Reduced: 0,
       "Long & Weak": 1.458153}
  - name: InitialBeforeOther
    pattern: "# C (Vowel - Main)"
    for: {C: ["{S M T V}", "Onset - {D R K P S M T V}"]}
    note: A word whose main stress comes later tends to begin with a prefix, as in de-, re-, con-.
    weights: {"{S M T V}": 0.779232, "Onset - {D R K P S M T V}": 1.246994}
  - name: Medial
    pattern: "(Vowel | Coda) C"
    for: {C: "Onset - {NG}"}
    note: How rare each consonant is at the start of a later syllable.
    weights:
      {P: 1.236395, B: 1.321238, T: 0.874638, D: 1.654744, CH: 2.720999, JH: 1.81663,
       K: 1.006788, G: 1.917343, F: 1.708933, V: 1.660598, TH: 3.680629, DH: 4.706179,
       S: 1.468945, Z: 2.338763, SH: 0, ZH: 3.666678, HH: 4.037499, M: 0.91448, "N": 1.133718,
       L: 0.652827, R: 0, W: 3.132847, "Y": 2.132992}
  - name: BeforeWeak
    pattern: "(Vowel | Coda) C Weak"
    for: {C: "Onset - {NG HH}"}
    note: How much rarer it is inside a foot, as in city.
    sigma: 0.1
    weights:
      {P: 0.396512, B: 0.011594, T: 0.021684, D: 0.083361, CH: 0, JH: 0.147269, K: 0.309334,
       G: 0.294664, F: 0.311606, V: 0.039872, TH: 0.153103, DH: 0, S: 0, Z: 0, SH: 0, ZH: 0,
       M: 0.003293, "N": 0.057164, L: 0, R: 0, W: 0.363337, "Y": 0}
  - name: BeforeMedialStress
    pattern: "(Vowel | Coda) C Stressed"
    for: {C: [Stop, Fricative, Palatal, Dental, Nasal, "{L}", "{R}", Glide]}
    note: How much rarer each kind is at the start of a later foot, as in attack.
    weights:
      {Stop: 1.026096, Fricative: 0.633731, Palatal: 1.669443, Dental: 0.230441,
       Nasal: 0.851467, "{L}": 0.732783, "{R}": 1.072606, Glide: 1.861796}
  - name: FinalAfterMain
    pattern: "Main C #"
    for: {C: "Coda - {W Y HH T D K N L R}"}
    note: How rare each consonant is alone at the end of a word, after the main stress, as in cap.
    weights:
      {P: 0.47542, B: 0.346658, CH: 1.075859, JH: 1.690343, G: 0.775906, F: 0.661354,
       V: 0.966758, TH: 1.598338, DH: 3.16143, S: 0.759353, Z: 0.912188, SH: 1.022631,
       ZH: 3.299738, M: 0.329904, NG: 0.587046}
  - name: FinalAfterSecondary
    pattern: "Secondary C #"
    for: {C: ["{D K N L R}", "{P F S M}", "Coda - {T Z D K N L R P F S M}"]}
    note: How rare it is there after a secondary stress, as in handicap.
    sigma: 0.1
    weights:
      {"{D K N L R}": 0.30669, "{P F S M}": 0.849896,
       "Coda - {T Z D K N L R P F S M}": 1.241932}
  - name: FinalAfterWeak
    pattern: "Weak C #"
    for: {C: "Coda - {W Y HH}"}
    note: How rare it is there after a stressless vowel, as in rabbit.
    sigma: 0.1
    weights:
      {P: 1.670211, B: 1.733125, T: 0.933628, D: 1.399472, CH: 1.102674, JH: 0.606589, K: 0,
       G: 1.198147, F: 1.71539, V: 0.365708, TH: 1.813283, DH: 0.085383, S: 0.534035,
       Z: 1.779684, SH: 0.68511, ZH: 0.026173, M: 0.560247, "N": 0, NG: 1.036635, L: 0,
       R: 0.934145}
  - name: RareFricativeAfterWeak
    pattern: "(Vowel - Main) (Coda & {DH ZH})"
    note: These two are rare in any coda, whatever the suffixes do.
    weight: 4.852888
  - name: MedialCoda
    pattern: "Vowel C Onset"
    for: {C: "Coda - {W Y HH}"}
    note: How rare it is before another syllable, as in captain.
    weights:
      {P: 1.636243, B: 1.025965, T: 1.365537, D: 0.886346, CH: 3.592807, JH: 3.157058, K: 0,
       G: 0.966589, F: 2.762871, V: 2.251677, TH: 3.395664, DH: 2.87511, S: 0, Z: 1.721573,
       SH: 3.059126, ZH: 3.062418, M: 0.176239, "N": 0, NG: 0.552916, L: 2.17315, R: 0}
  - name: Nucleus
    pattern: "V"
    for: {V: "Vowel - {IY1 IH1 EY1 EH1 AE1} - {EY0 EH0 AE0 AA0 AO0 UH0 AY0 AW0 OY0}"}
    note: How rare each vowel is, at each level of stress.
    weights:
      {IY0: 0, IY2: 1.680365, IH0: 0.856958, IH2: 2.308233, EY2: 0.76506, EH2: 2.043079,
       AE2: 2.225571, AA1: 0.51042, AA2: 2.923596, AO1: 1.079816, AO2: 3.623589, OW0: 2.035317,
       OW1: 0.344363, OW2: 2.354571, UH1: 1.878653, UH2: 5.020147, UW0: 1.21702, UW1: 0.023015,
       UW2: 2.402734, AH0: 0.122332, AH1: 0.637032, AH2: 4.387837, ER0: 0.004827, ER1: 0.530453,
       ER2: 3.11319, AY1: 0.095277, AY2: 0.879477, AW1: 0.988333, AW2: 3.69462, OY1: 1.731369,
       OY2: 3.703786}
  - name: UnreducedVowel
    pattern: "{EY0 EH0 AE0 AA0 AO0 UH0 AY0 AW0 OY0}"
    note: These vowels always bear some stress. Where CMUdict writes 0 on one, the lexicon has 2 or
      schwa.
    weight: 9.90342

fitted:
  record:
    lexicon: english
    words: 19402
    skipped: 0
    digest: "sha256:40d70fcce09f407d"
    counts: auto
    sigma: 1
    mu: 0
    log_likelihood: -321080.784
    objective: 324427.085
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
