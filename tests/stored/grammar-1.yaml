# Every key of format 1, with values that later releases must keep.
format: 1
features: inline
syllabify: true
sigma: 2
mu: 0.1
classes:
  Vowel: "[+syllabic]"
  Stop: "[-sonorant, -continuant]"
tiers:
  vowel: "[+syllabic]"
  stop: {segments: "Stop", features: [labial, dorsal], min_length: 2, max_length: 3}
constraints:
  - pattern: "Vowel Vowel"
    weight: 1.537195
  - name: Harmony
    pattern: "[αback] [-a:back]"
    tier: vowel
    note: Vowels agree.
    mu: 1
    sigma: 0.5
    weight: 0.801401
  - {name: Twin, pattern: ["[]=x []=x", "{t}=y []!=y #"], tier: stop, fixed: true, weight: 0.75}
  - name: Coda
    pattern: "C & [+rhyme] ([^+syllabic] | #)"
    for: {C: "[-syllabic] - {p}"}
    sign: free
    weights: {t: 0.261451, k: 0.825961, "n": 0.470388}
  - name: Long
    pattern: "# [-rhyme]? X ([-syllabic]+ Vowel)<1,2> []* #"
    for: {X: ["{a}", "{i u}"]}
    weights: {"{a}": 0, "{i u}": 0.330885}
  - {pattern: "[+stress] #", covers: "ˈa ˈi", observed: 0, expected: 0.438, gain: 1.5, weight: 1.852602}

fitted:
  record:
    lexicon: "stored.txt"
    words: 5
    skipped: 0
    digest: "sha256:a86fc2dec35b59f8"
    counts: auto
    sigma: 2
    mu: 0.1
    log_likelihood: -75.432
    objective: 76.247
    converged: "true"
    version: "0.1.0"
  length: joint
  max_length: 5
  length_counts: {3: 1, 4: 4, 5: 3}
  onsets: [p, t, "n", "k p"]

chart: |
  segment,syllabic,consonantal,sonorant,approximant,continuant,delayed_release,nasal,lateral,trill,tap,rhotic,voice,spread,constricted,labial,round,labiodental,coronal,anterior,distributed,strident,dorsal,high,low,front,back,tense,reduced,pharyngeal,long,stress,main_stress,ejective,implosive,click,double_closure,palatalized,velarized,prenasalized,preaspirated,preglottalized,nasal_release,lateral_release,unreleased,fortis,lenis,apical,laminal,raised,lowered,advanced,retracted,centralized,advanced_root,retracted_root,more_round,less_round,half_long,overlong,extra_short,diphthong,offglide,triphthong,onglide,tone,downstep,upstep
  p,-,+,-,-,-,-,-,-,-,-,-,-,-,-,+,-,-,-,0,0,0,-,0,0,0,0,0,-,-,-,-,-,-,-,-,-,-,-,-,-,-,-,-,-,-,-,-,-,-,-,-,-,-,-,-,-,-,-,-,-,-,-,-,-,-,-,-
  t,-,+,-,-,-,-,-,-,-,-,-,-,-,-,-,-,-,+,+,-,-,-,0,0,0,0,0,-,-,-,-,-,-,-,-,-,-,-,-,-,-,-,-,-,-,-,-,-,-,-,-,-,-,-,-,-,-,-,-,-,-,-,-,-,-,-,-
  k,-,+,-,-,-,-,-,-,-,-,-,-,-,-,-,-,-,-,0,0,0,+,+,-,-,+,0,-,-,-,-,-,-,-,-,-,-,-,-,-,-,-,-,-,-,-,-,-,-,-,-,-,-,-,-,-,-,-,-,-,-,-,-,-,-,-,-
  n,-,+,+,-,-,0,+,-,-,-,-,+,-,-,-,-,-,+,+,-,-,-,0,0,0,0,0,-,-,-,-,-,-,-,-,-,-,-,-,-,-,-,-,-,-,-,-,-,-,-,-,-,-,-,-,-,-,-,-,-,-,-,-,-,-,-,-
  ˈi,+,-,+,+,+,0,-,-,-,-,-,+,-,-,-,-,-,-,0,0,0,+,+,-,+,-,+,-,-,-,+,+,-,-,-,-,-,-,-,-,-,-,-,-,-,-,-,-,-,-,-,-,-,-,-,-,-,-,-,-,-,-,-,-,-,-,-
  u,+,-,+,+,+,0,-,-,-,-,-,+,-,-,+,+,-,-,0,0,0,+,+,-,-,+,+,-,-,-,-,-,-,-,-,-,-,-,-,-,-,-,-,-,-,-,-,-,-,-,-,-,-,-,-,-,-,-,-,-,-,-,-,-,-,-,-
  a,+,-,+,+,+,0,-,-,-,-,-,+,-,-,-,-,-,-,0,0,0,+,-,+,-,-,-,-,-,-,-,-,-,-,-,-,-,-,-,-,-,-,-,-,-,-,-,-,-,-,-,-,-,-,-,-,-,-,-,-,-,-,-,-,-,-,-
  ˈa,+,-,+,+,+,0,-,-,-,-,-,+,-,-,-,-,-,-,0,0,0,+,-,+,-,-,-,-,-,-,+,+,-,-,-,-,-,-,-,-,-,-,-,-,-,-,-,-,-,-,-,-,-,-,-,-,-,-,-,-,-,-,-,-,-,-,-
