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
format: 1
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
    weight: 8.907087
  - name: SibilantRise
    pattern: "(Onset & Hiss - {S}) (Onset - Approximant)"
    note:
      Only /s/ is wholly exempt. After another sibilant a shallow rise is a little worse. ?shn, ?zm
    mu: 1
    sigma: 0.5
    weight: 0.542583
  - name: OnsetPlateau
    pattern:
      "(Onset - {S}) (Onset & Obstruent)
       | (Onset & Sonorant) (Onset & Nasal)
       | (Onset & Approximant) (Onset & Liquid)
       | (Onset & Glide) (Onset & Glide)"
    note: It is worse if sonority does not rise at all. *bd, *mn, *rl
    mu: 1
    sigma: 0.5
    weight: 1.646065
  - name: OnsetFall
    pattern:
      "(Onset & Sonorant) (Onset & Obstruent)
       | (Onset & Approximant) (Onset & Nasal)
       | (Onset & Glide) (Onset & Liquid)"
    note: It is worse again if sonority falls. *nb, *lm
    mu: 1
    sigma: 0.5
    weight: 1.106905
  - name: OnsetSteepFall
    pattern: "(Onset & Approximant) (Onset & Obstruent) | (Onset & Glide) (Onset & Nasal)"
    note: It is worst if sonority falls by two steps or more. *lb, *rt
    mu: 1
    sigma: 0.5
    weight: 1.053714
  - name: CodaFall
    pattern: "(Coda - Approximant) (Coda & Nasal) | (Coda - {R}) (Coda & {L}) | Coda (Coda & {R})"
    note: A sonorant in a coda follows only something more sonorous. Film, curl, but *fiml, *fimn
    mu: 8
    sigma: 0.5
    weight: 7.778375
  - name: CodaRise
    pattern:
      "(Coda & Obstruent) (Coda & Sonorant)
       | (Coda & Nasal) (Coda & Approximant)
       | (Coda & {L}) (Coda & {R})"
    note: It is worse if sonority rises. *fipm, *filr
    mu: 1
    sigma: 0.5
    weight: 0.734077
  - name: CodaSteepRise
    pattern: "(Coda & Obstruent) (Coda & Approximant)"
    note: It is worst if sonority rises by two steps or more. *fipl
    mu: 1
    sigma: 0.5
    weight: 0.865616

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
    weight: 8.113898
  - name: SibilantAndObstruent
    pattern:
      "(Onset & {S SH}) (Onset & Obstruent - {P T K F})
       | (Onset & {Z ZH}) (Onset & Obstruent - {B D G V})"
    note:
      An obstruent after a sibilant shares its voicing, and is a stop or a labial. *sb, *zp, *sth
    mu: 8
    sigma: 0.5
    weight: 8.518105
  - name: HomorganicLabials
    pattern: "(Onset & Labial & Obstruent) {W}"
    note: Labials do not precede /w/, except in loans such as pueblo.
    mu: 5
    sigma: 0.5
    weight: 5.856982
  - name: HomorganicCoronals
    pattern: "(Onset & {T D TH}) {L}"
    note: Coronal stops and /θ/ do not precede /l/. *tl, *dl
    mu: 8
    sigma: 0.5
    weight: 8.054678
  - name: VoicedFricativeCluster
    pattern: "(Onset & {V DH}) {L R} | (Onset & {DH}) {W} | (Onset & {Z ZH}) {B D G V M N L R W}"
    note: A voiced fricative is too sonorous to begin a cluster. ?vroom, ?zloty
    mu: 5
    sigma: 0.5
    weight: 5.587449
  - name: AffricateCluster
    pattern: "(Onset & {CH JH HH}) {L R} | (Onset & Affricate) {W}"
    note: An affricate fills its onset, and /h/ takes no liquid. *chl, *jr, *hl
    mu: 8
    sigma: 0.5
    weight: 8.100518
  - name: AspiratedW
    pattern: "(Onset & {HH}) {W}"
    note: Most speakers have merged which with witch.
    weight: 4.26569
  - name: SibilantPlace
    pattern: "(Onset & {S}) {R} | (Onset & {SH}) {P T K F M N L W}"
    note: The sibilant is /ʃ/ before /r/ and /s/ elsewhere. Shrink, slink, but ?srink, ?schlep
    mu: 5
    sigma: 0.5
    weight: 5.070614
  - name: CoronalYod
    pattern: "(Onset & [+coronal]) {Y} | (Onset & {W Y}) {Y}"
    note: American English has dropped /j/ after coronals, as in tune and new.
    mu: 5
    sigma: 0.5
    weight: 5.603224
  - name: YodNeedsU
    pattern: "Onset {Y} (Vowel - {UW UH AH0 ER0})"
    note: After a consonant, /j/ comes only with /u/ and its reductions. Cute, but *kyat
    mu: 5
    sigma: 0.5
    weight: 5.716458
  - name: ClusterWAndRound
    pattern: "Onset {W} {UW UH OW AW OY}"
    note: A cluster with /w/ avoids a rounded vowel. Swoop and quote are among the few.
    weight: 0.957083
  - name: GlideAndLikeVowel
    pattern: ["{W} {UW}", "{Y} {IY IH AY}"]
    note: A glide avoids the vowel that is most like it. Woo, ye
    weight: 2.361453
  - name: RhoticOnsetAndVowel
    pattern: "{R} {ER1 ER2}"
    note: /r/ does not precede its own syllabic form.
    weight: 3.307758
  - name: RareThreeInOnset
    pattern: "(Onset & {S}) ({T} {W} | {K} {L} | {F M N} Onset)"
    note: Not every two good pairs make a good triple. Sclerosis, but ?stw, ?sfr
    weight: 1.427576
  - name: ClusterWithL
    pattern: "(Onset & C) {L}"
    for: {C: "{P B K G F S}"}
    note: How rare each ordinary cluster with /l/ is. Play, blue, clay, glue, fly, sly
    weights:
      {P: 1.174594, B: 1.401405, K: 1.213136, G: 1.028323, F: 0.828896, S: 1.550269}
  - name: ClusterWithR
    pattern: "(Onset & C) {R}"
    for: {C: "{P B T D K G F TH SH}"}
    note: The same with /r/. Pray, tree, three, shrew
    weights:
      {P: 0.308675, B: 0.912715, T: 0.119308, D: 0.909653, K: 0.680782, G: 0, F: 1.011664,
       TH: 0.079292, SH: 3.06564}
  - name: ClusterWithW
    pattern: "(Onset & C) {W}"
    for: {C: "{T D K G TH S}"}
    note: The same with /w/. Twin, dwell, queen, thwart
    weights:
      {T: 2.79315, D: 3.203888, K: 1.244673, G: 2.505397, TH: 2.239993, S: 1.978558}
  - name: ClusterWithY
    pattern: "(Onset & C) {Y}"
    for: {C: "{P B K G F V HH M}"}
    note: The same with /j/. Pure, cute, view, huge
    weights:
      {P: 1.232554, B: 1.352239, K: 0.599508, G: 1.017443, F: 1.08199, V: 2.018007,
       HH: 0.544172, M: 1.156645}
  - name: ClusterWithS
    pattern: "(Onset & {S}) C"
    for: {C: "{P T K F M N}"}
    note: The same after /s/. Spy, sty, sphere, snow
    weights:
      {P: 1.279248, T: 0.487391, K: 1.206888, F: 4.169979, M: 1.71898, "N": 2.331199}
  - name: MedialCluster
    pattern: "(Vowel | Coda) Onset (Onset & C)"
    for: {C: [Nasal, "{L}", "{R}", "{W}", "{Y}"]}
    note: Most clusters are rarer inside a word than at its start.
    weights:
      {Nasal: 1.50102, "{L}": 1.053195, "{R}": 1.186468, "{W}": 0.982253, "{Y}": 0}
  - name: OnsetAndVowel
    pattern: "C (V & Stressed)"
    for:
      C: [Labial, Palatal, Velar, Liquid, "{W}", "{Y}"]
      V: ["{IY IH}", "{EY EH}", "{AE AY}", "{AA AO}", "{UW UH}", "{ER}"]
    note: The onset's place bears only lightly on the vowel, and then largely through con- and com-.
    sigma: 0.1
    weights:
      {"Labial {IY IH}": 0.263396, "Labial {EY EH}": 0.248793, "Labial {AE AY}": 0.041933,
       "Labial {AA AO}": 0.099479, "Labial {UW UH}": 0.593112, "Labial {ER}": 0,
       "Palatal {IY IH}": 0, "Palatal {EY EH}": 0, "Palatal {AE AY}": 0.210826,
       "Palatal {AA AO}": 0.261419, "Palatal {UW UH}": 0, "Palatal {ER}": 0,
       "Velar {IY IH}": 0.927308, "Velar {EY EH}": 0.407123, "Velar {AE AY}": 0.263607,
       "Velar {AA AO}": 0, "Velar {UW UH}": 0.411125, "Velar {ER}": 0.205955,
       "Liquid {IY IH}": 0.07683, "Liquid {EY EH}": 0.123773, "Liquid {AE AY}": 0.038299,
       "Liquid {AA AO}": 0.421887, "Liquid {UW UH}": 0.059304, "Liquid {ER}": 0.473349,
       "{W} {IY IH}": 0, "{W} {EY EH}": 0.053546, "{W} {AE AY}": 0.344639, "{W} {AA AO}": 0,
       "{W} {UW UH}": 0, "{W} {ER}": 0, "{Y} {IY IH}": 0, "{Y} {EY EH}": 0.37413,
       "{Y} {AE AY}": 0.262157, "{Y} {AA AO}": 0.22569, "{Y} {UW UH}": 0, "{Y} {ER}": 0.017727}
  - name: OnsetAndWeakVowel
    pattern: "C V"
    for:
      C: [Labial, Palatal, Velar, Liquid, "Glide | {HH}"]
      V: ["{AH0}", "{IH0}", "{IY0}", "{ER0}"]
    note: Which stressless vowel follows an onset is mostly a matter of suffixes.
    sigma: 0.1
    weights:
      {"Labial {AH0}": 0, "Labial {IH0}": 0.764272, "Labial {IY0}": 0.741101,
       "Labial {ER0}": 0.083696, "Palatal {AH0}": 0, "Palatal {IH0}": 0.71137,
       "Palatal {IY0}": 0.242756, "Palatal {ER0}": 0.08586, "Velar {AH0}": 0,
       "Velar {IH0}": 1.212829, "Velar {IY0}": 0.617721, "Velar {ER0}": 0.274943,
       "Liquid {AH0}": 0.162959, "Liquid {IH0}": 0.47191, "Liquid {IY0}": 0,
       "Liquid {ER0}": 0.838121, "Glide | {HH} {AH0}": 0.852, "Glide | {HH} {IH0}": 0.368056,
       "Glide | {HH} {IY0}": 0.359518, "Glide | {HH} {ER0}": 0.756477}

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
    weight: 8.811784
  - name: CodaVoicing
    pattern: "[+rhyme, -sonorant, αvoice] [+rhyme, -sonorant, -αvoice]"
    note: Obstruents in a coda agree in voicing. Width and midst are the exceptions.
    mu: 8
    sigma: 0.5
    weight: 7.040315
  - name: CodaNasalPlace
    pattern:
      "(Coda & {N NG}) (Coda & Labial - Nasal)
       | (Coda & {M N}) (Coda & {K G})
       | (Coda & {M NG}) (Coda & Palatal)"
    note: A nasal shares the place of the next consonant in its coda. Lamp, link, but *lanp, *limk
    mu: 8
    sigma: 0.5
    weight: 7.57998
  - name: NasalAndAppendix
    pattern: "(Coda & {M NG}) Appendix"
    note: An ending need not share the nasal's place. Dreamt, warmth, rings
    weight: 4.115091
  - name: NasalAndVoicedPeripheral
    pattern: "(Coda & Nasal) (Coda & {B G V DH ZH})"
    note: Final /b/ and /g/ have been lost after nasals, as in lamb and long.
    mu: 5
    sigma: 0.5
    weight: 5.26848
  - name: CodaObstruents
    pattern:
      "(Coda & Obstruent - {S}) (Coda & Obstruent - Appendix)
       | (Coda & {S}) (Coda & Obstruent - Appendix - {P K})"
    note: After an obstruent comes only a plain coronal, apart from /sp/ and /sk/. Act, but *atk
    mu: 8
    sigma: 0.5
    weight: 7.249463
  - name: CodaSibilants
    pattern: "(Coda & Sibilant) (Coda & {S Z})"
    note: The plural takes a vowel after a sibilant. Bushes, not *bushs
    mu: 8
    sigma: 0.5
    weight: 8.002008
  - name: VoicedCodaCluster
    pattern: "(Coda & Voiced) (Coda & Voiced)"
    note: Two voiced obstruents end hardly any stem. Adze
    weight: 3.180355
  - name: CodaFricatives
    pattern: "(Coda & Fricative) (Coda & Fricative)"
    note: Two fricatives end hardly any stem. Fifth
    weight: 3.9935
  - name: RareInCluster
    pattern: ["Coda (Coda & {DH ZH G})", "(Coda & {DH ZH TH SH CH JH B G V Z}) Coda"]
    note: Consonants that are uncommon alone are hardly found in clusters.
    weight: 2.12048
  - name: ThreeInCoda
    pattern: "Coda Coda Coda"
    note: A third consonant costs more than its two pairs do.
    weight: 1.955488
  - name: ThirdIsAppendix
    pattern: "Coda Coda (Coda - Appendix)"
    note: A third consonant is a plain coronal. Text, glimpse, but *lilmp
    weight: 1.433486
  - name: CodaAfterL
    pattern: "(Coda & {L}) (Coda & C)"
    for:
      C: ["{P}", "{B G}", "{T}", "{D}", "{K}", Affricate, "{F V}", Dental, "{S Z}", "{SH ZH}",
          "{M}", "{N}"]
    note: How rare each ordinary coda is that begins with /l/. Help, bulb, belt, film
    weights:
      {"{P}": 2.405473, "{B G}": 3.447667, "{T}": 1.084423, "{D}": 1.765242, "{K}": 2.488935,
       Affricate: 3.200048, "{F V}": 2.130773, Dental: 3.206483, "{S Z}": 3.121744,
       "{SH ZH}": 3.803924, "{M}": 2.536793, "{N}": 3.903587}
  - name: CodaAfterR
    pattern: "(Coda & {R}) (Coda & C)"
    for:
      C: ["{P}", "{B G}", "{T}", "{D}", "{K}", Affricate, "{F V}", Dental, "{S Z}", "{SH ZH}",
          "{M N}", "{L}"]
    note: The same after /r/. Harp, art, arch, arm
    weights:
      {"{P}": 0.85998, "{B G}": 1.124767, "{T}": 0, "{D}": 0, "{K}": 0, Affricate: 0.950819,
       "{F V}": 1.982955, Dental: 1.546493, "{S Z}": 0.864602, "{SH ZH}": 1.50515,
       "{M N}": 0.14074, "{L}": 2.473151}
  - name: CodaAfterNasal
    pattern: "(Coda & Nasal) (Coda & C)"
    for: {C: ["{P}", "{T}", "{D}", "{K}", Affricate, "{F SH}", "{TH}", "{S}", "{Z}"]}
    note: The same after a nasal. Lamp, hand, bench, month
    weights:
      {"{P}": 0.594484, "{T}": 0, "{D}": 0.820536, "{K}": 0.124684, Affricate: 1.551971,
       "{F SH}": 3.896901, "{TH}": 2.157812, "{S}": 0.631075, "{Z}": 2.117143}
  - name: CodaAfterS
    pattern: "(Coda & {S}) (Coda & C)"
    for: {C: "{P T K}"}
    note: The same after /s/. Wasp, nest, desk
    weights: {P: 2.609593, T: 0.354156, K: 1.746143}
  - name: CodaBeforeT
    pattern: "(Coda & C) (Coda & {T})"
    for: {C: ["{P}", "{K}", "{F}", "Palatal | Dental"]}
    note: The same before /t/. Apt, act, left
    weights:
      {"{P}": 1.3017, "{K}": 0.03534, "{F}": 1.437505, "Palatal | Dental": 2.881794}
  - name: CodaBeforeS
    pattern: "(Coda & C) (Coda & {S})"
    for: {C: "{P T K}"}
    note: The same before /s/. Lapse, blitz, box
    weights: {P: 2.006366, T: 2.754301, K: 0}
  - name: CodaBeforeTheta
    pattern: "(Coda & (Stop | Affricate)) (Coda & {TH})"
    note: After a stop, /θ/ is always the suffix of depth and eighth.
    weight: 3.758647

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
    weight: 7.93461
  - name: OpenReduced
    pattern: ["{IH0} #", "Reduced Vowel"]
    note: Reduced vowels do not precede vowels, and stressless /ɪ/ is tense at the end of a word.
    mu: 8
    sigma: 0.5
    weight: 7.505541
  - name: LongAndCluster
    pattern: "Long Coda (Coda - {D})"
    note:
      A long vowel leaves little room for two consonants, though vowels lengthened in find and old.
    weight: 1.718359
  - name: LongAndPeripheralCluster
    pattern: "Long (Coda & Peripheral) Coda | Long Coda (Coda & Peripheral)"
    note: Two consonants after a long vowel are both coronal. Paint, but *paimp, *feelk
    weight: 2.36485
  - name: LongAndMedialCoda
    pattern: "Long Coda Onset"
    note: Inside a word, a closed syllable has a short vowel. Chamber is unusual.
    weight: 2.655552
  - name: LongAndEngma
    pattern: "(Long | Coda & Liquid) (Coda & {NG})"
    note: The velar nasal acts as a cluster, and follows only short vowels. ?boing
    mu: 5
    sigma: 0.5
    weight: 5.408582
  - name: RareBeforeEngma
    pattern: "({EH UH AA} & Stressed) {NG}"
    note: Of the short vowels, these seldom precede the velar nasal. Length, honk
    weight: 1.632651
  - name: DiphthongAndPeripheral
    pattern: "{AW OY} (Coda & Peripheral)"
    note: /aʊ/ and /ɔɪ/ are closed only by coronals. Loud, coin, but ?loub, ?coik
    weight: 3.125905
  - name: VowelBeforeR
    pattern: "V (Coda & {R})"
    for: {V: ["{AE AH ER IY EY OW UW AW OY}", "{AY}", "{IH EH UH AA}"]}
    note: Only the vowels of near, square, cure, start and north precede /r/ in a coda.
    weights:
      {"{AE AH ER IY EY OW UW AW OY}": 3.135885, "{AY}": 1.066655, "{IH EH UH AA}": 0.130931}
  - name: VowelBeforeRCluster
    pattern: "(Vowel - Low) (Coda & {R}) Consonant"
    note: Before /r/ and a consonant, most vowels have merged as in bird. Part and port remain.
    weight: 3.551848
  - name: WeakAndCluster
    pattern: "Reduced (Coda - {N S}) Coda | Reduced (Coda & {N S}) (Coda - {T S})"
    note: A stressless syllable ends in few clusters but those of -ent, -ence and -est. Husband
    weight: 2.756641
  - name: WeakLongAndCoda
    pattern: "V Coda"
    for: {V: ["{IY0 OW0 UW0}", "{ER0}"]}
    note: A stressless tense vowel is in an open syllable.
    weights: {"{IY0 OW0 UW0}": 4.849664, "{ER0}": 4.004736}
  - name: WeakRime
    pattern: "V (Coda & C)"
    for:
      V: ["{AH0}", "{IH0}"]
      C: ["{K G}", "{NG}", Palatal, "{V}", "{M}", "{N}", "{L}"]
    note: The reduced vowel is high before velars and palatals, and schwa before sonorants.
    sigma: 0.1
    weights:
      {"{AH0} {K G}": 1.719531, "{AH0} {NG}": 1.211443, "{AH0} Palatal": 1.585021,
       "{AH0} {V}": 1.366529, "{AH0} {M}": 0.115263, "{AH0} {N}": 0, "{AH0} {L}": 0,
       "{IH0} {K G}": 0, "{IH0} {NG}": 0.263904, "{IH0} Palatal": 0.392577, "{IH0} {V}": 0,
       "{IH0} {M}": 0.268455, "{IH0} {N}": 0.169984, "{IH0} {L}": 0.907451}
  - name: Rime
    pattern: "(V & Main) (Coda & C) (# | Coda)"
    for:
      V: ["{IY}", "{IH}", "{EY}", "{EH}", "{AE}", "{AA}", "{AO}", "{OW}", "{UW}", "{AH}", "{ER}",
          "{AY}"]
      C: "{P B T D K G F V S Z M N L}"
    note: How rare each pairing of vowel and final consonant is, beyond the rarity of its parts.
    sigma: 0.3
    weights:
      {"{IY} P": 0.014748, "{IY} B": 0.158771, "{IY} T": 0.028649, "{IY} D": 0.272549,
       "{IY} K": 0, "{IY} G": 0.025563, "{IY} F": 0, "{IY} V": 0, "{IY} S": 0.085027,
       "{IY} Z": 0.030786, "{IY} M": 0, "{IY} N": 0.121915, "{IY} L": 0.223134, "{IH} P": 0,
       "{IH} B": 0.478047, "{IH} T": 0.244654, "{IH} D": 0.734468, "{IH} K": 0.578598,
       "{IH} G": 0.129234, "{IH} F": 0.042693, "{IH} V": 0.053494, "{IH} S": 0.148387,
       "{IH} Z": 0, "{IH} M": 0.12472, "{IH} N": 0.459836, "{IH} L": 0.172749,
       "{EY} P": 0.17837, "{EY} B": 0.235196, "{EY} T": 0, "{EY} D": 0.057441,
       "{EY} K": 0.201018, "{EY} G": 0.097376, "{EY} F": 0.160679, "{EY} V": 0, "{EY} S": 0,
       "{EY} Z": 0, "{EY} M": 0, "{EY} N": 0, "{EY} L": 0.174629, "{EH} P": 0.244247,
       "{EH} B": 0.711798, "{EH} T": 0.045039, "{EH} D": 0.587023, "{EH} K": 0.320151,
       "{EH} G": 0.340524, "{EH} F": 0.444124, "{EH} V": 0.261063, "{EH} S": 0,
       "{EH} Z": 0.327072, "{EH} M": 0.370901, "{EH} N": 0, "{EH} L": 0, "{AE} P": 0.008301,
       "{AE} B": 0.18757, "{AE} T": 0.750183, "{AE} D": 0.758063, "{AE} K": 0.399511,
       "{AE} G": 0, "{AE} F": 0.122039, "{AE} V": 0.20527, "{AE} S": 0.217936,
       "{AE} Z": 0.049159, "{AE} M": 0.013282, "{AE} N": 0.42013, "{AE} L": 1.188554,
       "{AA} P": 0, "{AA} B": 0, "{AA} T": 0.154567, "{AA} D": 0.437583, "{AA} K": 0.275825,
       "{AA} G": 0, "{AA} F": 0.329075, "{AA} V": 0.417934, "{AA} S": 0.838102,
       "{AA} Z": 0.472771, "{AA} M": 0.177346, "{AA} N": 0.542252, "{AA} L": 0.670066,
       "{AO} P": 0.467031, "{AO} B": 0.300155, "{AO} T": 0.194106, "{AO} D": 0.33415,
       "{AO} K": 0.604627, "{AO} G": 0.023731, "{AO} F": 0, "{AO} V": 0.293145,
       "{AO} S": 0.093719, "{AO} Z": 0.137473, "{AO} M": 0.565217, "{AO} N": 0.484353,
       "{AO} L": 0, "{OW} P": 0.119102, "{OW} B": 0, "{OW} T": 0.3327, "{OW} D": 0.451502,
       "{OW} K": 0.00779, "{OW} G": 0, "{OW} F": 0.275077, "{OW} V": 0.141035,
       "{OW} S": 0.238597, "{OW} Z": 0, "{OW} M": 0.240831, "{OW} N": 0.346584, "{OW} L": 0,
       "{UW} P": 0, "{UW} B": 0, "{UW} T": 0.264842, "{UW} D": 0.527894, "{UW} K": 0.776876,
       "{UW} G": 0.170947, "{UW} F": 0, "{UW} V": 0.355405, "{UW} S": 0, "{UW} Z": 0,
       "{UW} M": 0, "{UW} N": 0.561318, "{UW} L": 0.869867, "{AH} P": 0.338742, "{AH} B": 0,
       "{AH} T": 0.373546, "{AH} D": 0.63845, "{AH} K": 0.372584, "{AH} G": 0, "{AH} F": 0,
       "{AH} V": 0, "{AH} S": 0, "{AH} Z": 0.059379, "{AH} M": 0, "{AH} N": 0.392511,
       "{AH} L": 0.263757, "{ER} P": 0.263256, "{ER} B": 0, "{ER} T": 0.104355,
       "{ER} D": 0.570374, "{ER} K": 0.150486, "{ER} G": 0, "{ER} F": 0.01476, "{ER} V": 0,
       "{ER} S": 0, "{ER} Z": 0.580751, "{ER} M": 0, "{ER} N": 0.656008, "{ER} L": 0.601883,
       "{AY} P": 0.297775, "{AY} B": 0, "{AY} T": 0.022347, "{AY} D": 0.383153,
       "{AY} K": 0.609233, "{AY} G": 0.233718, "{AY} F": 0.021776, "{AY} V": 0,
       "{AY} S": 0.120608, "{AY} Z": 0.006947, "{AY} M": 0.228366, "{AY} N": 0.265618,
       "{AY} L": 0.577381}
  - name: LongVowelRime
    pattern: "(Long & Stressed) (Coda & C)"
    for: {C: ["{B G}", "{CH JH}", "{SH}", "{F TH}"]}
    note: A long vowel is rarer still before a consonant that is itself marked. Robe, leash, loaf
    weights:
      {"{B G}": 1.542849, "{CH JH}": 0.759267, "{SH}": 2.015421, "{F TH}": 0.859002}
  - name: ShortVowelRime
    pattern: "Checked (Coda & {V DH Z ZH})"
    note: A voiced fricative favours a long vowel. Leave, breathe, rouge, but love
    weight: 1.238399
  - name: FootVowelRime
    pattern: "{UH} (Coda - {K D T L R SH})"
    note: The vowel of foot has few codas. Book, good, put, pull, push
    weight: 2.73618
  - name: SuffixRime
    pattern: ["{EY2} (Coda - {T})", "{AY2} (Coda - {Z T D N})"]
    note: Under secondary stress these vowels are mostly in -ate, -ize, -ite, -ide and -ine.
    sigma: 0.1
    weight: 1.184846
  - name: FinalVowel
    pattern: "V #"
    for:
      V: ["{AH0}", "{ER0}", "{IY0 OW0}", "{UW0}", "Low", "{ER1 ER2}", "Long & Main - {ER}",
          "Long & Secondary - {ER}"]
    note: How rare each vowel is at the end of a word.
    weights:
      {"{AH0}": 1.689471, "{ER0}": 0, "{IY0 OW0}": 0, "{UW0}": 3.283828, Low: 1.263913,
       "{ER1 ER2}": 0.626117, "Long & Main - {ER}": 0.375301,
       "Long & Secondary - {ER}": 1.023265}
  - name: OpenMedialVowel
    pattern: "V Onset"
    for: {V: "Main | {ER0 IY0 OW0 UW0}"}
    note: How rare each vowel is in an open syllable inside a word.
    weights:
      {IY0: 2.763986, IY1: 0.981372, IH1: 0.218687, EY1: 0.284638, EH1: 0.250199, AE1: 0.251571,
       AA1: 0, AO1: 0.597139, OW0: 1.140757, OW1: 0.81826, UH1: 0.912676, UW0: 2.736055,
       UW1: 1.06039, AH1: 0.881684, ER0: 2.63912, ER1: 0.587703, AY1: 1.255672, AW1: 2.471012,
       OY1: 1.922863}
  - name: OpenSecondary
    pattern: "(Secondary & V) Onset"
    for: {V: [Checked, Long]}
    note: The same, for vowels with secondary stress.
    weights: {Checked: 0.640413, Long: 2.241382}
  - name: VowelBeforeOnsetR
    pattern: "V (Onset & {R})"
    for: {V: ["Reduced", "Long", "{AE1 AE2 AH1 AH2 AA1 AA2}"]}
    note: The mergers before /r/ reach across a syllable boundary; schwa and /r/ are one vowel.
    weights: {Reduced: 3.404901, Long: 2.558157, "{AE1 AE2 AH1 AH2 AA1 AA2}": 2.258143}
  - name: CheckedBeforeGlide
    pattern: "Checked {W Y HH}"
    note: A glide or /h/ cannot close a lax vowel's syllable, even in part.
    weight: 3.189979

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
    weight: 8.037528
  - name: EngmaBeforeVowel
    pattern: "(Coda & {NG}) (Vowel | Onset & Approximant)"
    note: Inside a stem the velar nasal keeps its /g/. Finger, but sing-er
    weight: 4.196245
  - name: Contact
    pattern: "(Coda & A) (Onset & B)"
    for:
      A: [Stop, "Fricative | Affricate", Nasal, Liquid]
      B: [Stop, "Fricative | Affricate", Nasal, Liquid, Glide, "{HH}"]
    note: Sonority should fall from one syllable to the next. Al.ter is better than at.las.
    weights:
      {"Stop Stop": 1.05909, "Stop Fricative | Affricate": 0.931109, "Stop Nasal": 2.175543,
       "Stop Liquid": 2.74208, "Stop Glide": 0.645609, "Stop {HH}": 0.700908,
       "Fricative | Affricate Stop": 1.371882,
       "Fricative | Affricate Fricative | Affricate": 1.460022,
       "Fricative | Affricate Nasal": 1.244668, "Fricative | Affricate Liquid": 3.646985,
       "Fricative | Affricate Glide": 0, "Fricative | Affricate {HH}": 0.854464,
       "Nasal Stop": 0, "Nasal Fricative | Affricate": 0.718338, "Nasal Nasal": 2.523257,
       "Nasal Liquid": 4.163442, "Nasal Glide": 0, "Nasal {HH}": 0.067272, "Liquid Stop": 0,
       "Liquid Fricative | Affricate": 0.473294, "Liquid Nasal": 0.194322,
       "Liquid Liquid": 1.926086, "Liquid Glide": 0, "Liquid {HH}": 0}
  - name: ContactVoicing
    pattern: "(Coda & A) (Onset & Obstruent - A - {HH})"
    for: {A: [Voiced, Voiceless]}
    note: Obstruents tend to agree in voicing across syllables too. Absent, anecdote
    weights: {Voiced: 1.667909, Voiceless: 2.199587}
  - name: ContactNasalPlace
    pattern:
      "(Coda & {N NG}) (Onset & {P B})
       | (Coda & {M}) (Onset & Obstruent - {P B F})
       | (Coda & {NG}) (Onset - Velar - Approximant)"
    note: A nasal takes the place of the next obstruent. Timber, finger, but input
    weight: 3.853848
  - name: ContactNAndVelar
    pattern: "(Coda & {N}) (Onset & Velar)"
    note: Before a velar, a prefix may keep its /n/. Income, concur
    weight: 1.451776
  - name: ContactPeripheral
    pattern: "(Coda & Obstruent) (Onset & Peripheral & Obstruent)"
    note: The second of two obstruents is usually coronal. Chapter, but napkin
    weight: 1.12511
  - name: ContactCoronalStop
    pattern: "(Coda & {T D}) (Onset & Obstruent)"
    note: The first of two obstruents is seldom a coronal stop. Actor, but ?atkor
    weight: 1.185415
  - name: ContactSibilants
    pattern:
      "(Coda & Sibilant) (Onset & Sibilant - {CH})
       | (Coda & {T D}) (Onset & {T D TH DH CH JH})"
    note: Nearly identical consonants are avoided as doubled ones are.
    weight: 2.918059
  - name: ContactLabials
    pattern: "(Coda & Labial & Obstruent) (Onset & (Labial | {W}))"
    note: Labials avoid each other across syllables too. Obvious, subway
    weight: 0.588616
  - name: ContactAfterCluster
    pattern: "Coda Coda Onset"
    note: Inside a word, a coda seldom has two consonants. Antler, pumpkin
    weight: 1.41204
  - name: ContactAfterOralCluster
    pattern: "(Coda - Nasal) Coda Onset"
    note: It is rarer still if the first is not a nasal. Arctic
    weight: 0.789919
  - name: YodAfterCoda
    pattern: "(Coda - {N L}) {Y}"
    note: Across syllables /j/ mostly follows /n/ or /l/; other coronals fuse with it. Onion, nature
    weight: 1.697241
  - name: Hiatus
    pattern: "V Vowel"
    for:
      V: ["{IY0}", "{UW0 OW0}", "{ER0}", "{IY EY OY} & Stressed", "{AY AW}", "{UW OW} & Stressed",
          "{ER1 ER2}", Low]
    note: A vowel before a vowel is best if it ends in a glide. Radio, lion, but ?drawing
    weights:
      {"{IY0}": 0.612961, "{UW0 OW0}": 1.715959, "{ER0}": 0.57451,
       "{IY EY OY} & Stressed": 2.62327, "{AY AW}": 2.12792, "{UW OW} & Stressed": 2.615069,
       "{ER1 ER2}": 1.818915, Low: 5.134172}
  - name: HiatusBefore
    pattern: "Vowel V"
    for: {V: [Stressed, "{IY0}", "{IH0}", "{ER0}"]}
    note: The second vowel is best if it is schwa.
    weights:
      {Stressed: 1.928145, "{IY0}": 0.393327, "{IH0}": 1.557671, "{ER0}": 0.431442}
  - name: LikeVowelsInHiatus
    pattern: ["{IY} {IY IH1 IH2}", "{UW OW AW} {UW UH OW W}", "{ER} {ER R}", "{IY EY AY OY} {Y}"]
    note: A vowel does not run into its like.
    weight: 2.157033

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
    weight: 8.116107
  - name: OneMainStress
    pattern: "Main Secondary* Main"
    tier: stress
    note: A word has only one main stress.
    mu: 8
    sigma: 0.5
    weight: 9.223882
  - name: NeedsVowel
    pattern: "# #"
    tier: syllable
    note: A word has a syllable.
    mu: 8
    sigma: 0.5
    weight: 8.000003
  - name: MainStressRight
    pattern: "Main Secondary"
    tier: stress
    note: The main stress is the last stress.
    weight: 0.877603
  - name: MedialClash
    pattern: "[] Stressed Stressed"
    tier: syllable
    note: A clash is worse away from the start of the word. Electricity
    weight: 1.85007
  - name: Lapse
    pattern: "Weak Weak"
    tier: syllable
    note: Stressless syllables avoid each other. Canada
    weight: 0.996918
  - name: LongLapse
    pattern: "Weak Weak Weak"
    tier: syllable
    note: Three in a row come only from suffixes. Accuracy
    weight: 1.991027
  - name: InitialLapse
    pattern: "# Weak Weak"
    tier: syllable
    note: One of the first two syllables is stressed.
    weight: 2.927186
  - name: LapseAfterMain
    pattern: "Main Weak Weak Stressed"
    tier: syllable
    note: The main stress is not far from the last foot. Catamaran
    weight: 1.645137
  - name: FinalMainStress
    pattern: "[] Main #"
    tier: syllable
    note: The main stress is not final, except in a monosyllable.
    weight: 0.452381
  - name: FinalSecondary
    pattern: "Secondary #"
    tier: syllable
    note: The last syllable is stressless.
    weight: 0.47767
  - name: RetractedStress
    pattern: "Secondary Weak+ Main #"
    tier: syllable
    note:
      A final foot of one syllable yields the main stress to the foot before. Kangaroo is unusual.
    weight: 1.603189
  - name: MainStressBeforeFoot
    pattern: "Main Stressed []"
    tier: syllable
    note: A longer final foot takes the main stress. Helicopter is better than cucumber.
    weight: 1.174132
  - name: SecondaryBeforeFinalWeak
    pattern: "Secondary Weak Weak #"
    tier: syllable
    note: A foot that is three syllables from the end has the main stress.
    weight: 2.160956
  - name: WeightToStress
    pattern: "Vowel Coda* Weak Coda+ Vowel"
    tier: rime
    note: A closed syllable inside a word attracts stress. Agenda, not *ágenda
    weight: 1.159474
  - name: WeakH
    pattern: "(Vowel | Coda) {HH} Weak"
    note: Inside a word, /h/ begins a stressed syllable. Vehicular, but ve(h)icle
    weight: 1.346479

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
      {Labial: 1.35498, Velar: 1.217922, Palatal: 2.231476, "{L}": 2.908657, "{R}": 2.312629}
  - name: SamePlaceAfterS
    pattern: ["(Onset & {S}) {P M} Main {P B M}", "(Onset & {S}) {K} Main {K G}"]
    note: After /s/, the avoidance is nearly absolute. ?spep, ?smam, ?skak
    weight: 0.959611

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
    weight: 0.58543
  - name: OnsetlessMonosyllable
    pattern: "# Main #"
    tier: head
    note: A monosyllable has an onset.
    weight: 1.092872
  - name: NativeOnset
    pattern: "# ({W SH CH TH DH} Onset? | {S} {L W N M} | {T D} {W}) Main Onset* Vowel"
    tier: head
    note: These are more at home in monosyllables. Wit, chat, slip, twig
    weight: 0.294401
  - name: NativeOnsetBeforeMainStress
    pattern: "# {B D K G F TH SH S} (Onset & {L R W P T K M N}) (Vowel - Main)"
    note: Before the main stress, few clusters begin a word but those of pre-, pro- and trans-.
    weight: 1.80519
  - name: NativeCoda
    pattern: "Vowel Coda* Main Coda* (Coda & {P B K G F TH CH SH M NG}) #"
    tier: rime
    note: A final stress in a longer word is on a Latinate root, which seldom ends in these.
    weight: 1.41705
  - name: SuffixOnset
    pattern: ["(Vowel - {EY IH}) (Onset & {SH})", "(Vowel | Coda) {SH} (Vowel - {AH0})"]
    note: Inside a word, /ʃ/ is mostly in -ation, -ition and -cial.
    sigma: 0.1
    weight: 1.60859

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
      {T: 0.802496, D: 0.442298, CH: 1.831514, JH: 1.410936, G: 1.00299, F: 0.313642,
       V: 0.96228, TH: 2.437827, DH: 3.596476, Z: 3.269471, SH: 1.58325, ZH: 5.150615,
       HH: 0.629284, "N": 1.141546, L: 0.452984, W: 0.864743, "Y": 1.665915}
  - name: InitialVowel
    pattern: "# V"
    for: {V: [Checked, Low, "Long & Stressed", Reduced, "Long & Weak"]}
    note: Words prefer to begin with a consonant.
    weights:
      {Checked: 0, Low: 0.138625, "Long & Stressed": 0.91272, Reduced: 0,
       "Long & Weak": 1.456817}
  - name: InitialBeforeOther
    pattern: "# C (Vowel - Main)"
    for: {C: ["{S M T V}", "Onset - {D R K P S M T V}"]}
    note: A word whose main stress comes later tends to begin with a prefix, as in de-, re-, con-.
    weights: {"{S M T V}": 0.782492, "Onset - {D R K P S M T V}": 1.245009}
  - name: Medial
    pattern: "(Vowel | Coda) C"
    for: {C: "Onset - {NG}"}
    note: How rare each consonant is at the start of a later syllable.
    weights:
      {P: 1.215196, B: 1.30203, T: 0.866309, D: 1.633678, CH: 2.718577, JH: 1.815724,
       K: 0.97585, G: 1.852372, F: 1.70122, V: 1.656654, TH: 3.669525, DH: 4.701523,
       S: 1.464105, Z: 2.335123, SH: 0, ZH: 3.664232, HH: 4.035126, M: 0.912299, "N": 1.130681,
       L: 0.65095, R: 0, W: 3.13631, "Y": 2.13669}
  - name: BeforeWeak
    pattern: "(Vowel | Coda) C Weak"
    for: {C: "Onset - {NG HH}"}
    note: How much rarer it is inside a foot, as in city.
    sigma: 0.1
    weights:
      {P: 0.412589, B: 0.026414, T: 0.02766, D: 0.100677, CH: 0, JH: 0.145964, K: 0.334217,
       G: 0.343568, F: 0.315274, V: 0.04069, TH: 0.1576, DH: 0, S: 0, Z: 0, SH: 0, ZH: 0,
       M: 0.00273, "N": 0.057794, L: 0, R: 0, W: 0.363645, "Y": 0}
  - name: BeforeMedialStress
    pattern: "(Vowel | Coda) C Stressed"
    for: {C: [Stop, Fricative, Palatal, Dental, Nasal, "{L}", "{R}", Glide]}
    note: How much rarer each kind is at the start of a later foot, as in attack.
    weights:
      {Stop: 1.0451, Fricative: 0.636178, Palatal: 1.664489, Dental: 0.2342, Nasal: 0.852023,
       "{L}": 0.733876, "{R}": 1.072271, Glide: 1.855618}
  - name: FinalAfterMain
    pattern: "Main C #"
    for: {C: "Coda - {W Y HH T D K N L R}"}
    note: How rare each consonant is alone at the end of a word, after the main stress, as in cap.
    weights:
      {P: 0.478071, B: 0.356421, CH: 1.080787, JH: 1.696043, G: 0.784607, F: 0.654189,
       V: 0.977633, TH: 1.600791, DH: 3.168677, S: 0.76282, Z: 0.920987, SH: 1.024787,
       ZH: 3.306621, M: 0.333747, NG: 0.589072}
  - name: FinalAfterSecondary
    pattern: "Secondary C #"
    for: {C: ["{D K N L R}", "{P F S M}", "Coda - {T Z D K N L R P F S M}"]}
    note: How rare it is there after a secondary stress, as in handicap.
    sigma: 0.1
    weights:
      {"{D K N L R}": 0.309107, "{P F S M}": 0.851491,
       "Coda - {T Z D K N L R P F S M}": 1.24367}
  - name: FinalAfterWeak
    pattern: "Weak C #"
    for: {C: "Coda - {W Y HH}"}
    note: How rare it is there after a stressless vowel, as in rabbit.
    sigma: 0.1
    weights:
      {P: 1.670008, B: 1.732926, T: 0.933479, D: 1.399337, CH: 1.103592, JH: 0.607712, K: 0,
       G: 1.198447, F: 1.71519, V: 0.366072, TH: 1.813164, DH: 0.085387, S: 0.533877,
       Z: 1.779564, SH: 0.686202, ZH: 0.026223, M: 0.561501, "N": 0, NG: 1.036872, L: 0,
       R: 0.933424}
  - name: RareFricativeAfterWeak
    pattern: "(Vowel - Main) (Coda & {DH ZH})"
    note: These two are rare in any coda, whatever the suffixes do.
    weight: 4.852653
  - name: MedialCoda
    pattern: "Vowel C Onset"
    for: {C: "Coda - {W Y HH}"}
    note: How rare it is before another syllable, as in captain.
    weights:
      {P: 1.635822, B: 1.025177, T: 1.367582, D: 0.887853, CH: 3.584285, JH: 3.149309, K: 0,
       G: 0.966512, F: 2.754364, V: 2.247446, TH: 3.387562, DH: 2.87327, S: 0, Z: 1.715809,
       SH: 3.049854, ZH: 3.059924, M: 0.177989, "N": 0, NG: 0.554437, L: 2.174777, R: 0}
  - name: Nucleus
    pattern: "V"
    for: {V: "Vowel - {IY1 IH1 EY1 EH1 AE1} - {EY0 EH0 AE0 AA0 AO0 UH0 AY0 AW0 OY0}"}
    note: How rare each vowel is, at each level of stress.
    weights:
      {IY0: 0, IY2: 1.672931, IH0: 0.85992, IH2: 2.309741, EY2: 0.758506, EH2: 2.044161,
       AE2: 2.22683, AA1: 0.512523, AA2: 2.924922, AO1: 1.08238, AO2: 3.6251, OW0: 2.038208,
       OW1: 0.3372, OW2: 2.346753, UH1: 1.885646, UH2: 5.022382, UW0: 1.218954, UW1: 0.019098,
       UW2: 2.394618, AH0: 0.125308, AH1: 0.63754, AH2: 4.388852, ER0: 0.007478, ER1: 0.523873,
       ER2: 3.104787, AY1: 0.087921, AY2: 0.871417, AW1: 0.980759, AW2: 3.68642, OY1: 1.724255,
       OY2: 3.69598}
  - name: UnreducedVowel
    pattern: "{EY0 EH0 AE0 AA0 AO0 UH0 AY0 AW0 OY0}"
    note: These vowels always bear some stress. Where CMUdict writes 0 on one, the lexicon has 2 or
      schwa.
    weight: 9.905681

fitted:
  record:
    lexicon: english
    words: 19402
    skipped: 0
    digest: "sha256:40d70fcce09f407d"
    counts: auto
    sigma: 1
    mu: 0
    log_likelihood: -321126.024
    objective: 324462.578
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
