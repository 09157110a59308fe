format: 2
features: inline
background: true
classes:
  Vowel: "[+syllabic]"
  Consonant: "[-syllabic]"
tiers:
  vowels: "Vowel"
constraints:
  - name: NoFinalCoda
    pattern: "Consonant #"
    note: "Words never end in a consonant."
    mu: 2
    sigma: 1
    weight: 2.058541
    o_over_e: 0
    examples: "*u˥ m a˩ k"
    gain: 65.2
    chosen: "on tones-2.words.txt, search 1c64"
  - name: "*Hiatus"
    pattern: "Vowel Vowel"
    note: "Words never have two vowels in a row."
    mu: 2
    sigma: 1
    weight: 2.087568
    o_over_e: 0
    examples: "*i˥ a˩ p a˧˥"
    gain: 108.8
    chosen: "on tones-2.words.txt, search 1c64"
  - name: "*CC"
    pattern: "Consonant Consonant"
    note: "Words never have two consonants in a row."
    mu: 2
    sigma: 1
    weight: 2.051725
    o_over_e: 0
    examples: "*n i˩ m s"
    gain: 87.6
    chosen: "on tones-2.words.txt, search 1c64"
  - name: "*Tone{˧˥}+Consonant"
    pattern: "{˧˥} Consonant"
    note: "Words never have a vowel with tone ˧˥ followed by a consonant."
    mu: 2
    sigma: 1
    weight: 2.612812
    o_over_e: 0
    examples: "*t a˧˥ p a˩"
    gain: 15.2
    chosen: "on tones-2.words.txt, search 1c64"
  - name: "*First(Tone{˥}…Tone{˧˥ ˥})"
    pattern: "#  {˥}  {˧˥ ˥}"
    tier: vowels
    note: "Words never have a vowel with tone ˥ and a vowel with tone ˧˥ or ˥ as their first two vowels."
    mu: 2
    sigma: 1
    weight: 3.214222
    o_over_e: 0
    examples: "*l i˥ p a˧˥"
    gain: 10.7
    chosen: "on tones-2.words.txt, search 1c64"
fitted:
  record:
    lexicon: "tones-2.words.txt"
    words: 130
    skipped: 0
    digest: "sha256:f5f8919664fe34bc"
    method: statements
    tiers: auto
    seed: 0
    background_prior: 30.143
    log_likelihood: -730.002
    objective: 761.077
    converged: "true"
    version: "0.2.0"
    counts: auto
    sigma: 5
    mu: 0
  searches:
    "on tones-2.words.txt, search 1c64":
      how: "{\"method\": \"statements\", \"n\": 5, \"find_tiers\": true, \"own_prior\": true, \"seed\": 0, \"found\": \"sha256:78576af6\", \"new_tiers\": [\"vowels\"], \"given\": [], \"model\": \"conditional auto\"}"
      words: "4/ffffffff/Ii_3n0CgVSscyWiZty72cVX35EcPkkP4e8FlEZocUc4wX3NqP0FqfmWHtFhqZ1as2qrYpGO77HRh0EgEF3xAXSSplWACSEfkLyuJqka5Se6gV0RtOuZOXnbh0ytOzmJVumBvwauImacM5fm5qq7Z3mldwc_vOZSMSLjQOm7Icr3HvkTfxrf5maKcjxavOuan6hj0cArwpe6Nj4pdwUdeFWM64opln7tY3qhplpEwK9FjTf3yplh"
  length: conditional
  length_counts: {2: 43, 4: 87}
  background:
    segments: "p t k s m n l i˩ i˧˥ i˥ u˩ u˧˥ u˥ a˩ a˧˥ a˥"
    states: 196
    start: -1.989999
    tables: |
      eJztWYmDG9V5H62O0dz3Kc0laXdH2l12V4Zgg0ibXSNsB9vyARhhrtBwmdMEx0mMbYxtIGmas0mP
      dFnvGoc0aUrvOhDOv6Ut4LIGY2O8ELvfexqNtLtgcJqmtOinkee93/vOd3xPLH0OQ1EUTdMMEzVo
      2kHYteuxx1ZOTExMTk5C57HHEBE3cOvPd+H2ypWR2OTkVBuOM7Vr6jH4dJhdU1MtPczC+K62+eiF
      xSYnUQd9VwI38dzRX/0qMoBG4BsbfO65544ehWFA0qUYHDqFgXNwER55ZP/+iZXYOnT270dEq/Gj
      H+3HLfw88lcTGAtzcN2pR6b2w6fD/Hxq6udYD7Mw/sjfRuajV3cOKydwxCuPdueAsloZGzyKgXNI
      eRQksTAHD2H37gMHJpCxyUnoHDjgfe973/e8P4UGGkEUfnYf+LAcPG9q99QB+HSY3VNTLT3Mwvju
      tvno1Y50JVqDVg4TRz96HbpySPssy/Icx6EXjxoc5yPs2XPw4JVXXnlVvV6HzsGDQPyg3Th48Mc/
      3nPwL/bgNhK6ConV60+14ftP7XnqIHw6zJ6nngK9X/xiD2ZhfE/bfPTCYqh3VesL3JXPv/DrX0cG
      6i0mNvj888+/8AIMAzKBAJAEUcCQJEkUA4S9ex9/fBVgzarV0Hn8cUTEDdT6s7/ci9urMNasWbN6
      9XQbQTC9d/px+HSYvdPTLb3pv0Hd6UgTzEcvLLZ6VYQ1+HnxxZdfigysbpGxwRcxXn755ZdeIgut
      2KMcAKJYQHj00SeeaFlbDZ3vfhcRP/whkHgEqCfQ85OfPNH2uqorh0Jh+tHpv4ZPh3l0erqlN/0E
      6k7/8pdt89GrFemaVqhRHhBlnENrZFEOSOClbFHGUOQ2FKWIsG/fk09+EePq73wH2ogAttXALfzs
      i4SQ3NWH2vjZzw7tO/QkfGIU9x061NLDbPFQrHl19MJiV39xAV555ZVXIwPRSGzwlTZefTWhl8oj
      6qWXq9dee62qqvfff7+q6ggaYO1Na29f++0duIO/7QZutR5t7dq1t99+O/y7Y8fs7OwMhq7PajPw
      QX1Ezc7q2sxMSw/4mVkYj8z/dEfr9c8gODuz46dg7dtrbwJ7wKEBMBqN3ISYGWwQni63Cd1YgjiH
      deu+dMe6devOnwMI3HEHElu37gJziMxHLxwptKHzpXVA4KE7kNFoBDNxDl1uE3q/eVF1ufn56667
      7s4773zggQe++tU4hy03r//W+vU7z5/Dli1bnn766fUgt/MCcwDzoPcPrddOHOlOsAOdm7+1fgt4
      vnnL0+t3RjnsROT6m+McutwmtIHK6LIVtT+4/vrr77rrrgcffPBrX9PaUTYat93daDQWJdDKL0pC
      B6HG3XcjsUYDR4ti1rSZVhYzLZ/A6CgPpDerAQHjSPO2v8N62AuWhTZ0bmsAgU3eHfFoBDMz7Wnp
      cpvQrCWIc2hu2LBtw4YN58+h2Wxu24bENmy4wBwi8/D6p5byzAyygjrbNjTx0LaIxyOIiXPocpvQ
      7CH7Ytv+Q9u277nnHvj361+Pc9gI2P6VjefPYSPG9u3bN268wByw3t9vjLxg2Y1fgQ76bo+Gtm+M
      ckAsMHEOXW4T2uDw2CWXXfGFG2644d57733ooYe+8Q1Ni7LYesumTX/88J8sSaDdw6+tW7du2rTp
      yJEjzzzT8gZpaCh+fVafabmcxVnNtPRmdIgBxjVs/sjDz/wjfv0L3vb/+jDYenjTLZuObAXPt2zd
      dOSZmZloBMiHb5mNDsRsl9uElluCOIdv3vpHmwHnz+Hw4cObI1xgDodvfRZpHW55wZFu3vwsdJ69
      dfPmbwJ162FsNBq5FTFxDl1uE1qYH/9cPp+/8cYb77vvvjxCnMM113z5GsD5c7imgwvMITIfvXCk
      0P5yTLeNRiPXtKSiHLokiB566KGHHnrooYceeuihh08IBv3Zm6GXX3bp8suWwzNASiLJypKVM+28
      beVsdnx8fGxg0CE1ks1bWZUMq0AMhi6js6TOpTQ+rFYxwRpkMi+x+WwIKqOgIuXpjEKTJj14+WWX
      rRithpTLpE0h5QjhihUrLh0dHUiYDGvwlCMOTE5OfOHS5RdJfpZUyYwlDlQq5dDzdUqisrqSFMhg
      aGio4gcGLdOUoabEbKFSqSySaBGMns4IVFqjguHhoUpQMFkjQ4oMqdMFMFH2AqMlkQGJZcuq42HF
      Z00mqdF9QFxy8cXLysMF3ubSOpsymCL0q+WhgLPYlMYkwUbt8stXjI4N0FYfJZFpjfE+f8UVl49X
      QzaXYmQKpiTIynKWUxTHyzue63gOSykyJahq3s3lXSfv5sUlBKfIrKQquqnppg5PguZYkuNYsOH6
      YMMVZVmSdBCwDTNnmbaVYFmeEUU554CNfM7NZ3le5iRdAG3DMnTLSIiMSvFSBoYhCHDEep7rBoWC
      rDIKZWb7FDefz+VczyUlWmNlJiWh/4q3HdeVRYHmeJkkbdDI+UHAiGkuw4mKCYNgznUVUxGETIIT
      bSAcIJLgWaQygmaDUdv1nKxBKRSb5lWTVnlaVNNe4PkF3yv4oijxnCQm/KIfFAO/GEiqSNM6J3uB
      C8Ne4DM8BRIs5xc8GAYtmH6Dk7IZJBGAhMfSppzhRRUyQxPkuwynE6Ii6IX+QrG/WOgvSoxMcqys
      On4kQWW5dFoylSKSKIGQkVHNDM2pbbeeBGFSbAa7LfjwSAyboRWKL5SCQqkAj55hFZo1pAATQanA
      S0KO5KR0V2CUgP7nC/iEngsEQzKqSqvtXAKeScNiCp3QsxmS5zhDLLSNyiKsBy2l3CCyIWY1Naka
      Eg4MzwcjCGlFouI55QWG5BWaj+dUJLM0RxscNlpEoackNZvN6UHRR16KBYkXKEpT1HboPp1mKU5y
      UKRBK9IUz1MUr8RuZVYgWS1tx/MhZTmeEhnTRZPsQTpMJsXTkmmBBFqGUlEzdF0zLYulMhKpJBOs
      ryqKrOk6lUnySeHcWUpBfxkxLZPJpsWM3EewHhCyYZmZdJpMZDlW8hRFEUEl1ZdMn03TNK+YhqHZ
      uVyWJKkkLfBKACroj/ssyzBUXyJD5cGJJCkKRZHZzLmzyYwAYagakqAjCVBQDFNLc31ChuzLcjno
      yzrUFjbBp9MJkrUN19FNOKPoIDvwEOWhocFwKIyS6y8SlmUZpqXFx5QwDdmw9VzOseFI5pw8MTJS
      GR4ZGe0fLPUP9sNDuHA24BR6hWjlCE3TDcPJoXKBbDjEcGWoXB4OiwPF0kCpOFAifMszLFtB5QId
      5DxBiVyGFYvgJY+9MDSdTdNUDko21APbyTFeHnXkeDsQCp9lVUbs7NPly8bHLq5WKyOVoZGhysgQ
      AfuU5issLCXadL7HelYuD/bjvU5o6Cz0J3HZQiWHzg/6lhP40ZYCCbeQt3I5C4gA7zFCNWUNJdc+
      hMTQyOAAJFfC81GC+QhH4HophyWUbT8kTMDS6pZqtcunS4yOXjI0PDYEE18eKodDZaLklSECoxNY
      Hhy60MNnHx5i5KKx8ZGxkcHKYFgJByshwbCCwAtcXGF4qpQRxKzotNeWsU3dd0w3Pg3E6MjoxWNw
      a4ENcFspE1SJF6AsobXFk5zOkJzA6WKAJxkedG45TspEZ9/3hJTA+7zE2TAroJLPUSTNFHiWzLWn
      kIUOpzFCfMSEIkxbqVTsTFA6Q1GhysbFQIIMg1L3FMKNkHfCIK4fhO57puWXwFy0+nA50KygxDVI
      NGzbMKw8ZBvtwiydyopFLS5KfJbhKL5sxHcUlQgoqH5qvNd5uBscuBsEhjKVHJlS8E0AM0dxaUsz
      mIyM/qAK94snU4ygiVqazuHrpBDQWSrDSaoM14nj5POOI0u8rNMpmrV93/c832ckyjbTMDV56LqF
      os+pZ21NYUQjjwQKxaIscDnGOceZKAwUB0lTNqNTrOJEtxgHFwQjyTRvg4k8XHx0lhcSsmygSwzc
      uq7IS3AukqxsQxg5iCPDc5YAFyHMXsttWmFsTiZUK798rDo2PjbcOS+BVyj5gdMf9g+EgwPhAAGV
      zrI9u7WUaE7tQiGXLxeK8daGOmdaXtfZDwJYnlKBs1mdEghRd6L0Yd/YItsnwwpBHBC6wtK8Lusp
      BnJ18iAhUIJIwQ8NPg823GKpxNICl5BVKMWRjQS+kZOC1rHBimAjmXVbU1jIcqStm1xagUXzHSjW
      nJTiSUZWLT9AIkEgwQUqkGlBgVPuQ6RFVRN01sr0aWgczSknkXyaBxUXUkEqqqVxYjrNS04BNjRI
      wC8L20xRjI4iQytHZUmbM1hO8+bPnHnvzPyZk2/NzR9//9jrJ4n5+fn35t+ff2tu7u1jJ06dPEOc
      OXPmNEicPv3u6VNzb544RbRU5t+ZP/7BOyePn5onLM81bSh3+ESh4hgR8cYlLhkZHblouDxYxsWg
      HBJwXFw7Z8T3HIEvIBffYujcuoTuuobZ78TXK6FqcFxg3VoEVIdUKtmXIdNvnX1rfu7Ev52cBwKu
      p1TqjZPvnD319munf0MkEgQBxLHjr3/w3pnj/3ESEWeBmDvx78dfe/MdCD2VTPb1pZKn3n739In/
      fP3E6baNuZNzv3n/tWPH32vbeOPYGx/Mvffm3LvE2NjnRkbGhyvDZdiCleEK4Tm5/oJTxOWzhPZY
      GFYGyuMjZZAYrpRBApYfdkyAb6ABdAOVPFiWYjBYhroLxXiQqI5VL11WvWQItvZFw0Mjw4RVhI0L
      27a/EN1AJlR1JyagwGKigIhii8DXq6ErImfyFk0pg+je1xHBm7zNUIqj67oKBJxbAySyWAIR8HNJ
      oES4iwcMKP2GaSCCFjXVdCIbAgcSAkgMojtbRZ7gqmZYSRmAlVPAraarqszCT2h8q2vdEiqMQE80
      OFMQOdnoX0L87/4XWA899PBZxrlzF6rw+3DSQw89fMrwoYe4d7L/L+PcIvw2xKckg09GnLtwlQ8l
      evgdohnSaq3W/HjBRqNeqxFE1W0T1WaTcJtNutYm3LDWDKuNakzQIYirjWpsvVmr0chOPTZKV123
      Cma6HNUbKmj9N1L6NCCsd3VqHyn2kWjAt0rU6AXEAqB1oLuJJV5gtgm1m2/PcoNouiHhLjHeHfNC
      22CHDmuESyxErb5YvkurGSkiu/V691CViIc6rQW2aaIB26LRCb3lqCtktBfD7pQbLnbUIaqLggUP
      dLMREp291gSRas3tlliEZs2tNerNjkpVbRK1bstRCM3FRAdhzQW74XkCa4BMLeziI+FOMvVq93QR
      i5YKh16rV+sLJiRsouXpMA20gHR3IBDKgm3VrIWNBVMQouFuv1W17ta7kl06Y+ChsdDHZxv0x4v8
      DlR+P/jUBvY/gl62nxAqjSpX15XdxFWn+1J3VVQoqrEIrYb1D/nN0VVNVHQp1cJqF9EkFhSjBtTh
      JhGqXUQd0mh2jLgNXCg7BE3DrxZiseOuayay31W/Gnhmlty+H4YlU/jxc/oxEkuq/McpLCjHzY+w
      8Vv8HFkM9bN1OHrooYceeuihhx566KGHHnro4f8J/gv4GPwq
ipa:
  spaces: segments
  apostrophe: ejective
  stress: none
  tones: after
  joined: []
chart: |
  segment,syllabic,consonantal,sonorant,approximant,continuant,delayed_release,nasal,lateral,voice,labial,round,coronal,strident,dorsal,high,low,front,back,tense,central,tone,tone_high,tone_low,tone_extreme
  p,-,+,-,-,-,-,-,-,-,+,-,-,0,-,0,0,0,0,0,0,-,0,0,0
  t,-,+,-,-,-,-,-,-,-,-,-,+,-,-,0,0,0,0,0,0,-,0,0,0
  k,-,+,-,-,-,-,-,-,-,-,-,-,0,+,+,-,-,+,0,0,-,0,0,0
  s,-,+,-,-,+,+,-,-,-,-,-,+,+,-,0,0,0,0,0,0,-,0,0,0
  m,-,+,+,-,-,0,+,-,+,+,-,-,0,-,0,0,0,0,0,0,-,0,0,0
  n,-,+,+,-,-,0,+,-,+,-,-,+,-,-,0,0,0,0,0,0,-,0,0,0
  l,-,+,+,+,+,0,-,+,+,-,-,+,-,-,0,0,0,0,0,0,-,0,0,0
  i˩,+,-,+,+,+,0,-,-,+,-,-,-,0,+,+,-,+,-,+,-,+,-,+,+
  i˧˥,+,-,+,+,+,0,-,-,+,-,-,-,0,+,+,-,+,-,+,-,+,-,-,-
  i˥,+,-,+,+,+,0,-,-,+,-,-,-,0,+,+,-,+,-,+,-,+,+,-,+
  u˩,+,-,+,+,+,0,-,-,+,+,+,-,0,+,+,-,-,+,+,-,+,-,+,+
  u˧˥,+,-,+,+,+,0,-,-,+,+,+,-,0,+,+,-,-,+,+,-,+,-,-,-
  u˥,+,-,+,+,+,0,-,-,+,+,+,-,0,+,+,-,-,+,+,-,+,+,-,+
  a˩,+,-,+,+,+,0,-,-,+,-,-,-,0,+,-,+,-,+,-,+,+,-,+,+
  a˧˥,+,-,+,+,+,0,-,-,+,-,-,-,0,+,-,+,-,+,-,+,+,-,-,-
  a˥,+,-,+,+,+,0,-,-,+,-,-,-,0,+,-,+,-,+,-,+,+,+,-,+
