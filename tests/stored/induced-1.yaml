format: 1
features: inline
tiers:
  syllabic: "[+syllabic]"
constraints:
  - pattern: "[+sonorant, αsyllabic][αsyllabic]"
    weight: 2.129233
    covers: "i u e o a + i u e o a; or m n r l + p t k t͡ʃ s m n r l"
    observed: 314
    expected: 316.129
    gain: 1401.867
  - pattern: "[-syllabic][-syllabic]#"
    sigma: 10
    weight: 8.561425
    covers: "p t k t͡ʃ s m n r l + p t k t͡ʃ s m n r l + #"
    observed: 0
    expected: 0.086
    gain: 768.103
  - pattern: "#[][-approximant]"
    weight: 1.715068
    covers: "# + any + p t k t͡ʃ s m n"
    observed: 88
    expected: 89.715
    gain: 1168.466
  - pattern: "[αfront][-αfront]"
    tier: syllabic
    sigma: 10
    weight: 9.782582
    covers: "i e + u o a; or u o a + i e"
    observed: 0
    expected: 0.098
    gain: 1189.985
  - pattern: "[-sonorant, -continuant, -dorsal][-approximant]"
    sigma: 10
    weight: 9.074652
    covers: "p t t͡ʃ + p t k t͡ʃ s m n"
    observed: 0
    expected: 0.091
    gain: 584.898
  - pattern: "[+approximant, -lateral][^-lateral, -trill, -labial]"
    weight: 1.753118
    covers: "r i u e o a + p m r l u o"
    observed: 409
    expected: 410.753
    gain: 518.444
  - pattern: "[-syllabic][-syllabic, -labial][-syllabic, -trill]"
    sigma: 10
    weight: 7.440272
    covers: "p t k t͡ʃ s m n r l + t k t͡ʃ s n r l + p t k t͡ʃ s m n l"
    observed: 0
    expected: 0.074
    gain: 259.955
  - pattern: "[^-approximant, -strident][-lateral, -labial][+approximant, -trill]"
    weight: 1.616965
    covers: "p k t͡ʃ s m r l i u e o a + t k t͡ʃ s n r i e a + l i u e o a"
    observed: 747
    expected: 748.617
    gain: 679.849
  - pattern: "[-sonorant, -continuant, -dorsal]#"
    sigma: 10
    weight: 8.697875
    covers: "p t t͡ʃ + #"
    observed: 0
    expected: 0.087
    gain: 431.85
  - pattern: "[-syllabic, -nasal, -labial][-syllabic, -trill]"
    weight: 1.347117
    covers: "t k t͡ʃ s r l + p t k t͡ʃ s m n l"
    observed: 428
    expected: 429.347
    gain: 243.773
  - pattern: "[][-front]"
    tier: syllabic
    weight: 0.631693
    covers: "any + u o a"
    observed: 733
    expected: 733.632
    gain: 176.046
  - pattern: "[^-sonorant, -strident][+trill]"
    sigma: 10
    weight: 7.898289
    covers: "all but t + r"
    observed: 0
    expected: 0.079
    gain: 192.589
fitted:
  record:
    lexicon: unnamed
    words: 1500
    skipped: 0
    digest: "sha256:bcf558b452224567"
    counts: auto
    method: gain
    tiers: auto
    seed: 0
    sigma: 1
    mu: 0
    log_likelihood: -13834.863
    objective: 13844.775
    converged: "true"
    version: "0.1.0"
  length: conditional
  length_counts:
    {1: 16, 2: 216, 3: 229, 4: 156, 5: 219, 6: 211, 7: 173, 8: 160, 9: 87, 10: 27, 11: 6}
chart: |
  segment,syllabic,consonantal,sonorant,approximant,continuant,delayed_release,nasal,lateral,trill,tap,rhotic,voice,spread,constricted,labial,round,labiodental,coronal,anterior,distributed,strident,dorsal,high,low,front,back,tense,reduced,pharyngeal,long,stress,main_stress,ejective,implosive,click,double_closure,palatalized,velarized,prenasalized,preaspirated,preglottalized,nasal_release,lateral_release,unreleased,fortis,lenis,apical,laminal,raised,lowered,advanced,retracted,centralized,advanced_root,retracted_root,more_round,less_round,half_long,overlong,extra_short,diphthong,offglide,triphthong,onglide,tone,downstep,upstep
  p,-,+,-,-,-,-,-,-,-,-,-,-,-,-,+,-,-,-,0,0,0,-,0,0,0,0,0,-,-,-,-,-,-,-,-,-,-,-,-,-,-,-,-,-,-,-,-,-,-,-,-,-,-,-,-,-,-,-,-,-,-,-,-,-,-,-,-
  t,-,+,-,-,-,-,-,-,-,-,-,-,-,-,-,-,-,+,+,-,-,-,0,0,0,0,0,-,-,-,-,-,-,-,-,-,-,-,-,-,-,-,-,-,-,-,-,-,-,-,-,-,-,-,-,-,-,-,-,-,-,-,-,-,-,-,-
  k,-,+,-,-,-,-,-,-,-,-,-,-,-,-,-,-,-,-,0,0,0,+,+,-,-,+,0,-,-,-,-,-,-,-,-,-,-,-,-,-,-,-,-,-,-,-,-,-,-,-,-,-,-,-,-,-,-,-,-,-,-,-,-,-,-,-,-
  t͡ʃ,-,+,-,-,-,+,-,-,-,-,-,-,-,-,-,-,-,+,-,+,+,-,0,0,0,0,0,-,-,-,-,-,-,-,-,-,-,-,-,-,-,-,-,-,-,-,-,-,-,-,-,-,-,-,-,-,-,-,-,-,-,-,-,-,-,-,-
  s,-,+,-,-,+,+,-,-,-,-,-,-,-,-,-,-,-,+,+,-,+,-,0,0,0,0,0,-,-,-,-,-,-,-,-,-,-,-,-,-,-,-,-,-,-,-,-,-,-,-,-,-,-,-,-,-,-,-,-,-,-,-,-,-,-,-,-
  m,-,+,+,-,-,0,+,-,-,-,-,+,-,-,+,-,-,-,0,0,0,-,0,0,0,0,0,-,-,-,-,-,-,-,-,-,-,-,-,-,-,-,-,-,-,-,-,-,-,-,-,-,-,-,-,-,-,-,-,-,-,-,-,-,-,-,-
  n,-,+,+,-,-,0,+,-,-,-,-,+,-,-,-,-,-,+,+,-,-,-,0,0,0,0,0,-,-,-,-,-,-,-,-,-,-,-,-,-,-,-,-,-,-,-,-,-,-,-,-,-,-,-,-,-,-,-,-,-,-,-,-,-,-,-,-
  r,-,+,+,+,+,0,-,-,+,-,+,+,-,-,-,-,-,+,+,-,-,-,0,0,0,0,0,-,-,-,-,-,-,-,-,-,-,-,-,-,-,-,-,-,-,-,-,-,-,-,-,-,-,-,-,-,-,-,-,-,-,-,-,-,-,-,-
  l,-,+,+,+,+,0,-,+,-,-,-,+,-,-,-,-,-,+,+,-,-,-,0,0,0,0,0,-,-,-,-,-,-,-,-,-,-,-,-,-,-,-,-,-,-,-,-,-,-,-,-,-,-,-,-,-,-,-,-,-,-,-,-,-,-,-,-
  i,+,-,+,+,+,0,-,-,-,-,-,+,-,-,-,-,-,-,0,0,0,+,+,-,+,-,+,-,-,-,-,-,-,-,-,-,-,-,-,-,-,-,-,-,-,-,-,-,-,-,-,-,-,-,-,-,-,-,-,-,-,-,-,-,-,-,-
  u,+,-,+,+,+,0,-,-,-,-,-,+,-,-,+,+,-,-,0,0,0,+,+,-,-,+,+,-,-,-,-,-,-,-,-,-,-,-,-,-,-,-,-,-,-,-,-,-,-,-,-,-,-,-,-,-,-,-,-,-,-,-,-,-,-,-,-
  e,+,-,+,+,+,0,-,-,-,-,-,+,-,-,-,-,-,-,0,0,0,+,-,-,+,-,+,-,-,-,-,-,-,-,-,-,-,-,-,-,-,-,-,-,-,-,-,-,-,-,-,-,-,-,-,-,-,-,-,-,-,-,-,-,-,-,-
  o,+,-,+,+,+,0,-,-,-,-,-,+,-,-,+,+,-,-,0,0,0,+,-,-,-,+,+,-,-,-,-,-,-,-,-,-,-,-,-,-,-,-,-,-,-,-,-,-,-,-,-,-,-,-,-,-,-,-,-,-,-,-,-,-,-,-,-
  a,+,-,+,+,+,0,-,-,-,-,-,+,-,-,-,-,-,-,0,0,0,+,-,+,-,-,-,-,-,-,-,-,-,-,-,-,-,-,-,-,-,-,-,-,-,-,-,-,-,-,-,-,-,-,-,-,-,-,-,-,-,-,-,-,-,-,-
