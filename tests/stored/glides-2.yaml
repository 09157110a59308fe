format: 2
features: inline
syllabify: true
background: true
classes:
  Vowel: "[+syllabic]"
  Consonant: "[-syllabic]"
  Glide: "[-syllabic, -consonantal, +sonorant]"
constraints:
  - name: "*Hiatus"
    pattern: "Vowel Vowel"
    note: "Words never have two vowels in a row."
    mu: 2
    sigma: 1
    weight: 2.074264
    o_over_e: 0
    examples: "*t t u a"
    gain: 83.6
    chosen: "on glides-2.words.tsv, search a151"
  - name: Onset
    pattern: "# Vowel"
    note: "Words never begin with a vowel."
    mu: 2
    sigma: 1
    weight: 2.069077
    o_over_e: 0
    examples: "*a m m a"
    gain: 40.8
    chosen: "on glides-2.words.tsv, search a151"
  - name: "*Onset(Glide)"
    pattern: "Glide & [-rhyme]"
    note: "Words never have a glide in an onset."
    mu: 2
    sigma: 1
    weight: 2.142409
    o_over_e: 0
    examples: "*i̯ u m i"
    covers: "glides in an onset: i̯ u̯"
    gain: 28.6
    chosen: "on glides-2.words.tsv, search a151"
  - name: "*ComplexCoda"
    pattern: "Consonant Consonant #"
    note: "Words never end in two consonants."
    mu: 2
    sigma: 1
    weight: 2.184543
    o_over_e: 0
    examples: "*n a u̯ t"
    gain: 32.3
    chosen: "on glides-2.words.tsv, search a151"
fitted:
  record:
    lexicon: "glides-2.words.tsv"
    words: 130
    skipped: 0
    digest: "sha256:964098c5f3eaeb8a"
    method: statements
    tiers: auto
    seed: 0
    background_prior: 36.493
    log_likelihood: -629.687
    objective: 666.213
    converged: "true"
    version: "0.2.0"
    counts: auto
    sigma: 5
    mu: 0
  searches:
    "on glides-2.words.tsv, search a151":
      how: "{\"method\": \"statements\", \"n\": 4, \"find_tiers\": true, \"own_prior\": true, \"seed\": 0, \"found\": \"sha256:bd674d12\", \"new_tiers\": [], \"given\": [], \"model\": \"conditional auto\"}"
      words: "5/ffffffff/T3gsA4ggyY3qztHkICU0znceniGIroCChwJ2zkwAUAWoyDUW1EfxiANpClkM3muWqWwfQhdLSGLz0Cd8TEb2111tgV8TB1sOumMeNbc4eiZXjhUDG960ampOY1bCsbzSGZ6ndggiyH3BvfJeKVokoCXN_gRf-t6-wx4WxqxxeCyrVqPA6K4qsBgcS2daNYHL8u1pJVU1LwGeLXoiqFfrqnDsDEil3wRosz7PwYYMfgc2203bfuGzkbaDyk5lbJyjNQAiu6En"
  length: conditional
  length_counts: {4: 42, 5: 60, 6: 23, 7: 5}
  onsets: [p, t, k, m, "n"]
  background:
    segments: "p t tː k m mː n i i̯ u u̯ a"
    states: 280
    start: 2.390001
    tables: |
      eJztVwd8G9d5P4DYIEGQgGTZkkARIonBjXV3wN3hcNgbJDghR1uirGltyc5qm6Rpdtw0HQl4tuW0
      6UjsxHa6R5rRkTRtYydx7Hh1t2m8JMqiSAL57nAAAQocsvxLG5sfeW987/++9b73PVKqUqmbGqFR
      NzY22tTqpia13d5UJpvNXjUrkcNmswEG+KwaPvgBHFshfkul4QcC2YSP6wBo58D2qvUaAL+RZS+X
      cPbLApLlWZcv20p8kFDu7WzZiIpuDg/rNq4TOLD78obLQOxl2+XLvLClAu3sBkDIGlVqgwoatUql
      CqnVBoN6aIdhbNeRsRPQnuNkQw+/Hxn7BLS//hu7bKFQKS4GVj00xu5igR1ajMsfclv+imv+Fppv
      wfcD3tMXfnAO2m/9K8z+8wehmrg8cyPg3H/b7P/zk0pcrgtxeabsRqjsRqjc29lQVVxaoFFwcVGw
      XM8q7CHoWvi46EtxUdTEZVGgndUDQgSp0qZSleIC+dLWph6+s218d+nX5nA6ne9+7+4Ko238N+Eo
      HWpgO9tY9fA4u5v9/O/trs4Xbkul4b6nOLDziadsHO+Jp/ghAJ3wOZwc8Ik6ANj4xFO8zRzuicsC
      sup4nUK+CL2zki8V3dBz6zauc9psHKcqLjfkS0UQFxe5qlHdpIJGiMvq98j2836PlotLRRAXF4VG
      07xNAw18GrS5eds2V/Yd+w9MHT2+Z9vEHhS9B0Xf8wt73v+BD3704xxj28RvoUDNDz6IottYV3aC
      3cP+7u/vQRfjgqJ/wiH+mmv+Dr4H0R8++xy0T/4QZP0L+uS/o+h//ZDDP8iB7+GAT9YBwMYnX2LZ
      KyXck1cEJMuzrlxBS3yQUO4fZMtGoGpOdysngmOCpa0CDwZX2Csbb7tyBTr0yhVe2FKBD7IbN952
      WwOEo10jEArjdtfIzvaDePsk9wuiMLT9F/H2XxYYJR6q4fmsa2SSxdn2P8Br4gJLNc3TfP+9p3nL
      uA4+3iMeDGs/qgMA+vHTvM0c7ntXBGSVG6gQF6FHF+NS1o3xTG7Mlo3h47KxflwqgjYCKSEcRo2Q
      MBAXo9E16jbmDh3L7T2VO82LM+Z+yZj7lY/l9v5q7lPG3F4hLsBnXaM5di9rzH2hNi5VMeF6N99+
      382z/s2NccOquMBSHQDQ/7orcfn+FQG5trhUdJfigqGCopuIi2TDps0t27ssPf1+vz+8eXNLi4cg
      WrTa0m84dm8yXZmVfolwOLb50iXgT3sIbV6bB97D0/k8/zudD8f+NPkX4djXvvE34dil5Ldjl/6J
      uPdr34CWCN+b/tq3CSINw4fz+fyjsCF2LwDrAUDHJYKYniZKOIIQkNx4Os8LeJRX+HBexGmdljya
      54zgrIg1Jps53eHko6J8OC8KN1/KhxsfDgP3Up6AzSAZujA0MJ1eIhAEAeKSuLW1VdcqEAVjHYlR
      Ot1dOt3dOt0ZiiOd7n063Yd0uk/qdL+m032GY7XyfJbEdOxv/45O90WKZb/Mso9z8aaWIWyxg+/L
      7CsU+5XXqpdqAXzLslfZ1wE3i10VFll27ipwr1Icn/0KW6RYCvQ2gNrHKVbGmSCv1vo4xet4rTyf
      uzp/dWbm6lXoqKtX5+avznE65qsFUo/PAEk23r5F22Gy9g4EAoHIli1arZemK8kRuRBPZbS1CUNH
      IvdviXP8vJdumYaMadE+kq8kzB/dH/+zTOSrsB65P56K3P+df6YBDC0diWfiEZrOwJDDPwaneyEO
      wHoA0PEdms7n6RKOpgUk7IMPBHB8Lj8emRbnOXrksfwjggn3x5t43cqmx8R5ZV6szMTzyvgjSuDG
      YTdNx2kQTSt5+bCB66oEPsYh4ly+6KvyRa9vpTC9/rBef1KvP8vHWK/fp9d/WK+/T6//tF7/2Uq+
      6NlW+PbBs7aPWqwvK2ZKJR844FLwjQnDsjMCbkbAsDxrZoYq8blW6MuDWqHcOt+V5zPsDE/sDDUz
      wwtbKpDiEZLb7tiq7TR39w0Gg8Ho1q1arY9hKslx/mLine+qLS8tTDT6wNZE4qHPafM+BqrLNPC+
      JBwVUPSPE3/+l9EHvv7Nz0Uf+PuHov/wj99lEl//5vPfZZjziRe/HmWY/4Dhy5BYr+anpy8mAFgP
      cB42Mkw+z+SnrwGOYQQkKOG4zEJ+usCnJ5K/xpe1L0mnv8QP8tOqhEYbfUD3UFTz6rXp6PS1qFY3
      HU0gUeDqphmQlWAY6EATCJ7mdVQJBEGASCBvPxKtClgV8XNLIuHjGlGlE1XWkJXC8xaOy0r0ds6X
      lehtGxdRpVlkVF2hVd0Wid6qkVmR1uNSn94mcal5ZISxqGpNVHmc1uTsWyAii1T99L6lHLsFqhMH
      IYVEfK6Iyn+/iFbdt05veRLdMBBSRLTIEjJGJFpTjpQwCqlVojBLBy22/oEXd5t37kvsGJV9SPqJ
      uet7EruY2OSI7CPST85fO7P/3EXb1H7ZtOrSrKirQd4j1sgdFofZ9iM6vXcqvmNM/FHRfcXC3u7d
      B1I7J6Qfkdw3N78/vSeYvHNc9jHpp+aun9575vzggX0Nn1U8MFd8/+n3f/DwPVn1F1WPXmu0+UYm
      qVRU9V7lB2YvD3iHx93xkOrdivfNzo1MHLl7ZP+uxk8rPzMrx+ddVBc6qMipd8n0+4b3T7WPZWUf
      Vd537bV7Dr/zPcyxw6qH1J+flVtlqgFZixrrxXrQFy2lib8H63G94DXh/m29Zllaeu7KF4zSFotU
      ITe1W7JdL7dJNSaRQt2XGujsFVuUir5iowrrwk3ojyzaxsGCROM2ebrw55wb9YPqzSpfgZHRL1kl
      akzcLPVYPFb8OWujxl2QqQkLafE872zZiGs2q/0Fv9T3E4tE1qfUSnETbsaeNcnlfTJFI97p7sKe
      8WzahG7tag7PhhtDr9BzZLCHRFv36KZEW1Ku7iweD2qOi09f7/D1YZF5HFMcbDkibUvi/qzDHJCf
      VJ2d7Uig9LArYlLd3Xj2mrFf1jAgbpF7TB4L/ny/SjookjSRJtLsed67aZNrQ7s8eD2kCbxiVSr6
      F9SNbpMbzLG2qG0FcbPHTJjczzs36AYVm5VMkZHSL3U3NOHilgbCSnS7X+hpbvHMKRqpbm83+aKr
      eZNbe0dToBAQMy+bJdJehUaMc6F6tksi6ZEo1FgH1ul62qVvGdzULmMWGLnvx6aCpFfR0ox1YV2u
      Z7oQVZ9U2uTu8nTizzpatYPNba2BYgBhXt7Y7nRvG+wVZUUT0k14ASXhtFXjinfI70hsjmXcsUDD
      IfHxojVi60o4Q7TigPjIQsfO1O79m4fS0g/JP/76LGG1M2KXQ/YO+R6xIU0GRwzhkOR4w+lCX8zl
      TQ920MWjspPFbSE7Ebf5jSDtWMHYLVPZZK1qoofodb+QcvhG0QhFuMiEBxkl05MuP6k6If/wzFe7
      NXcMaFq0vZ09Ez1Fq7rJLlFqyG6qh3ghhfnGbLSXclExAvFuMRB3mDckriX18ddBWtwedLkROBJp
      v0w6INEqwG0L/ly/WjEokjUSXaTZ/XzUaKQN3Rsyr2duS13PbEuNUKmI+KjkVKEvhdFZe8DrsXnC
      OJIkfSP9hJewESE3ksZ9sQHGhRfxLlSacoayzhAJKxE3knRRWZThYGEPMoT64kQU9YhBaUPG4Rvx
      pGnKwRmaQn0jzjBN2akITOx01hMLkg4y6gEBvqyTDsBKiEA8CzhtcTvUOdku5dZoKfDKgw1H5ju4
      WBeddulO1V5ZWxxnMg6Tv+Go6GTRHHVSKUewo+Gw9MRCJ3XN4+8mXE27Ww5oNyfsliEs6pceLZxE
      jHSPK4xgqOiA+i7p1hTuH3FagvMn5efEnTEHlXaGOueOK05LtrnnMcqM2RonlTsVW6I2U9IZ8skP
      wtF3lixwKHYq90naYiidtnX6xIfFJxCTb54M9ZJYw97mKeWmtLM7644F1SekZ64bfd2uiBRDFQca
      DiO3p1xMFouYkVOycwvbusSafpGy1T7u7BtU+Pvx2JwHV03pjsrb6R40UsBR8YGmw0pDCg+MuKzB
      hVOK86IupgeLSnFMNSU7UticQpkRPGoRn5aeX2i3Iq0DMrm8x9K3w/JSl6i5H1EIomnONgpr3QsX
      fSvTh0UX3JiMv9tpiAEeszSebr5wrdMHSos4Jj6oPiw3+BaocB+FNezTHlLdYUVaBuUKWa+1b4f1
      FZNYM1BU6pzjrn6bsiJAAwLSmH/UHbOKzsguFIzORgOh1bViTvdB55xZrB0Uq3XOCbTfrhrtyE4y
      2aTslPzCdceQJ5C0B3GyCGVDkvUmc65AwI/5Ez5kGI8lnWGMmqfMhHwimN5pGkq3XJC9axYbRpkx
      OuGjUTpJIUMufwJP4QCzEPIMyiSwiJcsUiaPNIP1jngS4eYTorNzXVx4ix5cMqU9KmpLObuH3fFg
      w/HCaXEHlxRFHJKi8S7FViHWhVOS80hXBg+MueNW5Izi4sL2bkRnk0nk/daBO3te8w/gsVmPu/HQ
      hmNKIxe3Be6wNHBYaXdwFLWG5kuH1csdFpyp/MjC5nT5sCTVh9ULh2XiDkve6lhyWIcQ/rDm3Zh0
      ijusjDswCuY0nWm+eK3L14tFim44LNURWRszzx0WLhYOSwuHJe219u/ofsXU0DRQUAqBT4MAnBdw
      4VrJuRg4J71Y2G4V6QYlcjm/51UT0jyAqErmKH3z1KI59OtkqM+LafdtOKRvy7h6Rol4SH13w9nr
      2/3gqdyNK6fER4ubrWLtgFwqBedy4FxRMyBSap3jnAUJOzwfYRJzYTEUESZ+FIeJx+j0wUPpTnv2
      QKnxRKG+0V6HN0IiQ3gULiBGFiBDZMN0dNwYjypPis7NDyZt5JAnTJRqVdrhi6EJjJgDmDLpoKPO
      EOFZ8HTgMkLf4d90++1eD32MEPtNRNRk76MnfIcpJI32QIaEmk+Iz8x1Mv14tOjGZVMtRxvakg4r
      5F9AcqwIGcIdMFK6jQpDJUNkcMAQxFLGKy4WjJ7WDmbTxk0lPcNEYByNMF6XN04iaYoZHSB9pJ3k
      CiRRyvjrYKja30Vy5njH6btIJD5AZPCgGx9whzBwmxnzhPy0i45TiK/TE+m09VJj9CECCZqpuMU5
      4Jv0H/EiWWNmjM7EJSdkZ+YHM3Rg3OZlvE5vlEQgw1OuME4hcDGkI/BXVUcirjotujBvzzjpESrm
      JZ1cVc5g/jE0ytBOOkYhGScTx5IYuQC2yWEySibCXpR3weWLo2EKVro88hHj8AQznBCdlJwv2LNU
      YtIZ8DMoE/cho77Ejs5UouHswj0Nzho98C4kyChGIITFLYFLO0YOQXToROUGe2e9FrJxGA1MeFNR
      H+5LepHh9vSoNxNDjkvPFAdqXBjGmAQZw4gG0uppGDUOTzJDCTEcyfzAqDc8CbXXhzNJGslyMYjg
      3nkQLR/2+CeIcMAHhtBIWYCYEwAWjFPJCI1x5qS5gPhDEJAohaScvhjkKGRVp0fJl41YsBFe9FkT
      JEV4AUMl+zSH5O0ZT2gM6w7LThXPFawpzJ+Fi95wt+LsnIm+Tgbh/rTsVh9UbeME4LGg7Ijk5JwJ
      igOUDUwNj5HYCFmVdZqDYsjEgpmZ84b7vW7tXtlUo3GICI/jPRHpadH5he5cOLPLMjzUco/0PbP4
      GJO8syudFJ8r3CtxgT9JKoaTIgr8Ya7zAlr2KqaajHxNjHqpgtdESMcYOJ/yHgFW0iNYLTkpOztn
      ZvrwaMGNqw6oDou3C0WVKlAgQLBNs1cOe3wlF2T7NYekxtHt2Ul/NomchurvYOYFmHRK2Q4uQHQi
      slPI+UJ3JTpyiI5vlgpB4WrZ03RQ2S4ERLlffVeDcZi7JSGcmoXsbarNeNyfpOI4+NNNyIIWMm5x
      9PsmGVjZPuCP2PyUKIEMyVqJbtLXHPSLsw0TyEbn1gH3Zsv2weDAxCCCttmILdaObUOGSQPiN5Ex
      s72/VA+GuRyNcelv9ci4SmEuVwoIFVQ+vHmPbErdHu72pXowe+DO4HEGCZipmMkxULJgmAymHCE3
      n8pNI7g/5U244QJ2ExLOUKtDcKEMuwYwTdrhzZJRiuD/EuJylIwEGMhOGglZvQmra5DZETgGqUyG
      JrBoAB49yNEsZDcfAxAtDVr46DA5/1Ea4SZWCBVMvMhEx8iOwEhadlZ+z3X7sC84YacDUFDgomc9
      iTQadXtFXivZMBlI7TRn0o0Xxe+acw65fKNUnKb4wjWEB8axmN8Hl99beWkX4EhkQ05mjExEvChX
      nvjiEKHIeQqKw9j2bM6fTSGn4WGx1YgWrCYlZLdHvHG7y2NCba9Rr/qvSp1YLO2Jh14bfmX8ym29
      W/ttYtT5qv9y5GV5yBmOdaSTV3fM7H51a/V/ksXq8fKTmv8+17hnbdJWhNXqvVnblje0juBidV9c
      CivWFb1G2A2TEmw555YxcCXJK+pZaujP2rlVbFsGuNp+frLMjjUbvZzKFdOl/p46/qwqYOme5fff
      HOaW6JbTsq6A5cyuF5ibtuCm2fVXVjzlG/Brz6pVRSE3OrdivG6lONRfWHucbvqSIsuf3A0lZjkd
      dfx5mxzWGirPytLerHrxZuTBatKXz5BV+Tft5pteR9co8NZq/BpP4Y14t+KWNR7rTVfhNdLaC8qa
      HqNVXrObTO21Ze1qJWxV2+qzb82Fmyy8a1u5ZVrtaX4jAm4B9mYI+L8vDvW3FauvzGoTc8agM9v0
      NwjJLWuRrS43gxjgRyADbK8ICPGMKsHE4p6V9Nyo4S1Mocqoyk2DEB3DErAKWRI3mKgIkFGOrJlA
      MoYlgjKImRuFkFymLC8HWnNlQSoVosrkhIMzmOHXLKzoDSC6nCFECDHAnhBvsTmHmPXEojQDYa6C
      QaaYS7AMb7IAA0OJstIQ6MkZwLa1p8EtEOd3JfkImBIrgP9/karuxLbsSs2EOxRiddjKkzdGdc5V
      BbaUrNGX1ium6cHS3OKEQMw37l67Ui5jq26OTUhh/qYZFkVnEKLq9r09iSveizHIIUuKbU2+LSZS
      aEmCVGYGpKqg6YWvRGZhnCmhqk5bJeg0lARVtmTgp/Lk2EpfhqtbVe9QaFEvn+1EtZ25immGGjQ3
      MHNoFdSpSjoAhqhKyEUrhNZcLWDRa25bKZFCNTpsiM1WdlIPT59qaS2vClsO9AneZ8r2hKpv4eIo
      s8zDWX4xcmV5vAtEOVTAzhA3VfRqzFVVDxaN0S95mmvyoBJCzqQ3eJ/fRKpf32oSDlk6Wb4mLg/7
      WVOo+s8vnlSVPrSkvtVcZ3PdlRsK4k06xxXvZZ50LmbLVxdb3ZWaSW0SEYIwFSdVv7g/U+12iI9C
      RQSxKGzRUGFnxWpzaUVVAVaRodq53OKaocZoc81itdnVpU9fNrEsreKCueIcsrQo19TOatvM1QtE
      CWmoWRVWDNXXlP/7a6k8cylui2wVsuTPiOXT/8b/J26S6r8lb0R0zZnw1bAuLIesdNHXcOv1yJKa
      vExBsS25GDV3rnzCZoAt87jeoLT+Zar+r8tW/bwbKm9wXavXaZ3WaZ3WaZ3WaZ3WaZ3WaZ3WaZ3e
      DPopDXwuEw==
ipa:
  spaces: segments
  apostrophe: ejective
  stress: none
  tones: none
  joined: []
chart: |
  segment,syllabic,consonantal,sonorant,approximant,continuant,nasal,voice,labial,round,coronal,dorsal,high,low,front,back,tense,central,long
  p,-,+,-,-,-,-,-,+,-,-,-,0,0,0,0,0,0,-
  t,-,+,-,-,-,-,-,-,-,+,-,0,0,0,0,0,0,-
  tː,-,+,-,-,-,-,-,-,-,+,-,0,0,0,0,0,0,+
  k,-,+,-,-,-,-,-,-,-,-,+,+,-,-,+,0,0,-
  m,-,+,+,-,-,+,+,+,-,-,-,0,0,0,0,0,0,-
  mː,-,+,+,-,-,+,+,+,-,-,-,0,0,0,0,0,0,+
  n,-,+,+,-,-,+,+,-,-,+,-,0,0,0,0,0,0,-
  i,+,-,+,+,+,-,+,-,-,-,+,+,-,+,-,+,-,-
  i̯,-,-,+,+,+,-,+,-,-,-,+,+,-,+,-,+,-,-
  u,+,-,+,+,+,-,+,+,+,-,+,+,-,-,+,+,-,-
  u̯,-,-,+,+,+,-,+,+,+,-,+,+,-,-,+,+,-,-
  a,+,-,+,+,+,-,+,-,-,-,+,-,+,-,+,-,+,-
