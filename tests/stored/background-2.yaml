format: 2
features: inline
background: true
classes:
  Vowel: "[+syllabic]"
  Consonant: "[-syllabic]"
constraints:
  - name: "*CC"
    pattern: "Consonant Consonant"
    note: "Words never have two consonants in a row."
    mu: 2
    sigma: 1
    weight: 2.240493
    o_over_e: 0
    examples: "*s l i n"
    gain: 334.8
    chosen: "on background-2.words.tsv, search 6872"
  - name: "*Hiatus"
    pattern: "Vowel Vowel"
    note: "Words never have two vowels in a row."
    mu: 2
    sigma: 1
    weight: 2.138871
    o_over_e: 0
    examples: "*t i i n"
    gain: 421.3
    chosen: "on background-2.words.tsv, search 6872"
  - name: Onset
    pattern: "# Vowel"
    note: "Words never begin with a vowel."
    mu: 2
    sigma: 1
    weight: 2.119254
    o_over_e: 0
    examples: "*i n u n"
    gain: 143.3
    chosen: "on background-2.words.tsv, search 6872"
  - name: "*Final(ConsonantButn)"
    pattern: "Consonant - {n}  #"
    note: "Words never end in a consonant other than /n/."
    mu: 2
    sigma: 1
    weight: 2.603553
    o_over_e: 0
    examples: "*m a k a m"
    covers: "consonants other than /n/: p t k s m l"
    gain: 96.4
    chosen: "on background-2.words.tsv, search 6872"
fitted:
  record:
    lexicon: "background-2.words.tsv"
    words: 120
    skipped: 0
    digest: "sha256:d90ead4937f4c7d0"
    method: statements
    tiers: auto
    seed: 0
    background_prior: 172.978
    log_likelihood: -1298.044
    objective: 1471.25
    converged: "true"
    version: "0.2.0"
    counts: auto
    sigma: 5
    mu: 0
  searches:
    "on background-2.words.tsv, search 6872":
      how: "{\"method\": \"statements\", \"n\": 4, \"find_tiers\": true, \"own_prior\": true, \"seed\": 0, \"found\": \"sha256:03aaf6ea\", \"new_tiers\": [], \"given\": [], \"model\": \"conditional auto\"}"
      words: "5/ffffffff/7RwcxJAkcq5WfIb5I_kWLehyHn0B62596s5-YKkJ_jCPqtqZvYMwqvZ3u1Zpv-f2ucbPeyUSmneKAyXk3ksyuYrBl9zP4JIATmMmQFbarZ5OPeoskZ1E1_P-7Dc7GsJ00sFBDp5mhPcdXZAeu3p3nCD9lCnCKH_VTE5uwkPSb2CCr1zmOjwGcWJtbMq92kGsMivkddnxAjU9hMG_7R"
  length: conditional
  length_counts: {2: 41, 3: 35, 4: 47, 5: 59, 6: 64, 7: 48}
  background:
    segments: "p t k s m n l i u a"
    states: 470
    start: -0.879999
    tables: |
      eJztewlgHNWVYB/VR1VXVVdVV1WfalmybLcvSW7d6ur7VEu2GoM5FALhCLaBhExI4gNsQzIzCYGB
      YTLhmHuSjGVMwmVsg3wbS5aTcAVIZpKw92Z3s3f2yCZY0r5ft6Q2PjCE7OrRqn71/vvvfu//hsQm
      enAcJwjC41ERghDFrng83tnZKQ51fH6oY/tQh/iVDvGhjsee7ABKF4CyLDOI/6pD/M8dp8Sh3R0q
      WXmO7T4Fn3fQ8xdju8d2f2EMU/Z0KV/KN2KFbZ1xtAshMgWtdakqZMK2LVvHxmRxqrQ/H8O2bdmy
      ZSv627oNPbYC21b5ny2IIC9s0cRvA/lbVAVb5UenvBcJ3wrSZVsPoOcR2e6x3Rh8nxr7xe5TPxx7
      cwxUYj9EC2NfQGaMnTqFjb35DkJ2y2YB/4EjCvbDN8d278Z27x4DQbB46sCpMWQc+tuqfW+DzzbZ
      fJ02d122AjuFRJ86tRsAlI298wswSeZSfAc/0csWbeM2hMs0ux/3yMnEZZCz6vcr/nf6116pfx5Y
      ++jjf3Gl/1tXxhWQI64s/Ye1/2PcP3PsSnWX8rzl2Pgh+PzjT989Nv7LY4C+Nx7Xs6R/K3lEWe1S
      pSrJ7oKPKftg7aFDX0HiDGnINSWhW7bNySr4vG0Lip0mfgvI36Yq2NqlZhX2IuGAbtFshedRhL8n
      EybfHT82Pv7a+LugcnwcHHr3l+PvHT107LXxnwL10LvH3hv/x0PwNQ5WHRo/eujQsUmZ79j4MfR+
      7Nhrvxw/NP7etrlZQyardacmcd76V2QDfnrspyAIpIG8Y185BOjkazKDvBmSuE3PqiJk2xblFQvg
      kNbZWQ0E4kpMA+uuQp97rtr1h1d9/U/+DOHfvsqcVaD8s3991X/8L/9zImA5fpW6S3kePj5xeOPE
      j/9pAiHH4XHWMSerXWrKEH8cPePKm8ITN/OBqYcPg4wf/5MhDWVOSegW2TtzVrdtURY08VtQr6oK
      tiKBKhcSDug2EPrViYMvK7bC5+xxBxAmDk8cn5h4/UeHgeKQFw5PnAUzXp+YcLz+ox8D28TLYNbG
      CbDqICzCluMTPzp8fKPj+FfRnuOvH544OHF2ixr0c2W13rpshQPEHT88MbHx+HFw+fDhH0+ANUpW
      UdGqGTR6FbmkZNoRJEmSpigKfdEIoahgsLu7u7enp+fO4Q13D28IDm+474+++uDDG4J/ifButNiL
      lnt6vj+84Z//m3/3n/7rhtHg8IkN6i7leeTE6JG3Rn8CzxOjd5048pvRqVFlT7fyBWzqC+LvRc9u
      5U1Z6zbzbb/3niNHQNBPTsDjEUXa9u1ARX/w2H7PPfcA+z3yPzJVpm3XxG8H+dtVBfcggSoXEn5P
      z/btYOX+0ZdkWx+B58lXZONHj4yeGAVNR0bv+s0oWjty1+jUI0dOTo0i6k+O/GZq9ASY9RY8T7w0
      +oiMIT742n8EBJ2Yumv0pdFXkHHoD8G99ygvyPh771Vo9daPyLaAuBNHRkffOnECXD5y5CdIr8yF
      HAQ22e977zWEbFdpzpAXgPUyXhlYlmWYUKgPINHX/5na1V/YcnWoJn8e+Ubor/7m779zdZ8CiUSi
      v/8HytJ/+1+np60nr1Z3Kc+jr58+ehI+P7sDPRF6Wl1EXzLWL7/295kgoYlQpMicfYn+HTt2Hj0q
      S3xQl7YDYBf62ykjO4F5R/+uvp19O1SABU38DvUPydzZJ3PKLEg4Qp9XbZWlqwpOnj7z4OmTp0HT
      HejlNKi/4+hpMOPk0dM/A+rROwA5+eBR2HPyjueVlTMy38nTz598EPacPHoU8en27NBhp0rZtWvn
      zh311pXo/ezkz0DH6ZMnXweLQP7p02eO7tI2GxvV3SaCK6xkU80qAMOEw0oA+j/7uT/44tZrwlfs
      uP+Pvxb+0z8P//Xfhq+4xkhBf/8P3/jRv/i3/z783//3r8NX2K5RdynPV2/99G2b3t58++SdnwEx
      n7/7t1+cROREQuFBbP3okdDyZ0qrmlVElr9RVr/85Vf/8I8e+PpDf/Lwnz76Z9/47TcnZ4doF0rW
      rv4diZ0JPTwoq4r4HSiRqoKdfQon4kIEQHe88OIff+3tB74++dDhh489evzEN755anJ84vTk9x9+
      9NevvjF552c/d/fkq+DQnZ/77RePnfjGG5+enHxjcvOdd3/xxa8/dOL7m96+/c4XHnj42InxiclH
      X5189dZNky987SEQ9Ogbn3v7gePfRMkz/+1SClG1ceeueutvvf3ObY9OTh6e/MznT/960x+8ferz
      d7912+bPvjP5BizuUr3bJdfFDmUPErprh0pzRzgZfJwGPl8kIsmQvGv9tV9avy1y784vr782sv6b
      T6z/u8g/XCvpkEy+tv7af4mW/s+ZiP0VdSWpPPe8eWbPK/D5OXr+Cj2+pC+iL/mTNEhmSBpU+Tt5
      333379kjS9SlPXafBvcrT+C7L3mfdL9kWtAE3Kf+IbhfUjgRaOg+xdYxWbqs5TFAf77nzA/OgKY9
      QPnSGaQesD2wembsMaAi5BX0Ds99ysrPf3DmsT1vvvKlfbC051c/QPxn9tw3H+43sPvrLIO3oOxX
      j4298nMQdOaVX70JFoH8M2CSvnneRhPBKjQsWrx0+aq2VCqVzWYLhUKlIgjXXX/jzZ/eeLvA8/M/
      TwM899xz+/bte+klnfiUwD/FP+320CwvBp9p2Le/ee9TT5k+8qNl6cbb+f0rVrdubF8T77zOI+7v
      7U9sTD7tyWRz+6+/sfR0ha4ODj0Dm9dff/vT7mtH+H37P3mD+1PszU8/99LevYYg+SHbiDSKjwfR
      HpC+8XZQv5/ef92NN7s9wX2912viHwf5mgIRadjffO3+p797MxLO3/z4M7Ns1RQof/Kb+gImIDOU
      NwWRzVJ4ZEzdpMqQ6X/B79/oif89/+mN2f2ljYN7+L0bnzPFcGO99b2aHONL1SR7CA56eq/PPn79
      xv17rr2Z3xjfH9y3UdwLLm18/JmN/H4rH21qWbZidXs6nc7lcsVicWCA50c++albbttUrZNTgf8u
      wPPPP//iiy9WDYaneGEv78RJLyf4Q88+33igOj9OT91y27KqcGAlksx1VEdI/4Hqp26Rqs60V3j+
      QL54SxltX/vs8IHqlVdVr77G+wnh+gPV23CS83/3+epT5oAjabKNSKP/idCzoBCkL6v+peA/8DcH
      Rj71dzgZaqx+RxO/G+RrCkaRhgNV7wFlPxj8xLN7z5FWLaZGjk3fRu73mlOp5F75luGTwoFNZMcm
      4R8k4cAtm4SnhCc2VU0x3FRvfVbc9mqlhED2EBwkq98Rduc3HXjKe4uwqeNAqFEafQJc2vTEs8uE
      A1a+sXlJbGXrmkwmk8/nS6XS4CDPf+KGm24tb76jXqsK3wN44YUXyuXyyy/rxL2oXV0ExfgOBsKR
      6KKmxbPjJBu4pLw5dnD5qlvLbXf4Di7u6u5p6rvp1s13pCjmYLSpcNOtLmrAdzC8blHtik/csMFF
      XOc7CHLKN1I3Bb73wst6PDVpso1IY+DJcAQYQfrmmO/gXy1nmrr+9lai+1vf7rtBE/8kyNcUBJCG
      2hXXNd1w0/eQ8IOBZ56dk1OjM9WHkiK9gfQom7pTM0vLv5HnGw4ub/vrg5sPljcfbLp1MyBPbl5s
      iuHmeuuGAXpxqHplD8HB7r4bDj5Z2FzbfN33DrYdbPrWtzcHngSXNj/z7OaDyy0fFVjhn0vfbJ2z
      2YpIs0HVMWvFYLfo6q2m/RpqXjBxmew289TzRtNl1VRp75b5ll4AzLZhTigucPuHAZdVsmzovDhe
      5qwqayYtcxNpZpmXfcvsdFoNWZeS1TrRs16ErAuJ6QVBPUnW83JcqPD5htbz5INk1Zxci7kZNa5Z
      jlhN7WSsW7VFoyAuR6/O0v3RZvX94ANrmWWoPusud1YN1rkGm/ae4ySZQ9Y7us5R8cHS8tFm9ZyS
      LocKw1CrmXbZslqvK0xnZX1XtN11OGfl+HJm9QKL5FzbLx7m1TeSbtXN+EDZVSWYzJ7vnuWDZHW2
      raoyi4lq0b7UfXN5DRmWOYRLB63izKQL3XmZ4PySPsbn6tymNN+NTOemSfk57gyzWvccR8UFp6Vu
      dj7arJo0zrlKmpbN1WfRmsFi5ETDrKowi+U8Vpoyqj+1y6JyYtbrSovaUKbtHyJobhjH7Jwz+Dzr
      c6XplaPFyqreuFV/L8uZN0uhVTPvHBwWPejG5VJLnz4JzS+aw++v0mJkSvNZry7NpDmHgdW0//KF
      4Bxe63O8rjvnW5/NPCtCRlbNpXt5rbeaQ1dnXdNpzEndTr1gjSQYh9t5s2pqcqvVLMZiSqdZgd4b
      mu4PFXQN2mS2Xtz6LF49NFpGrbP8kOleWiAJD5fJZYO0z+f14lR7fA0+fEVt3UApZaHc8SsArZZS
      MzizfO3a6kAx2+9yYquHh9dVy3nJaSOWb7j6qvVrq3mP0xqq1YaHKoUkhhFTN954w/XXXDnotNIt
      pUq5kJE67W7X8vJAuZhJdgG6ojJQKWVT3YCuLJWLuXSiA3PhzeVKKZ+WOgFdXKmU8xmpC9CWteuG
      qsV8gnC6feuG1w6W8hKgPNgwWCpIhMMlXH31hivXVXOYk4hcc+3VVw0P5QFtYEWR40ims7uL1tCe
      bjqZSeVyqZLD4YpLiUQqlcjjM8wSSepLpRN5h41oTaakdCZZQEZKyUQ6JRVsGNcAKDAUGJxxpkFC
      NlWyM/YVkcaQm3NR+WIxyEWZIGvzQyQDzS3RQNgq5ot52tm0iKc83kKpFPI3+oJOPAwM3sbF0XCA
      sgNKEUGRZ7y+ZDpFCQFngKbIQrHY3BhtEAQCy+aznNDAMQHMk83nQlQTSwiOxmKpFAk2BTwBjAGq
      EHJ7qJDPl85mODaAcyQhAjXQzOBRysVD8EOYpzEY4ZlcIc+7hSDnJhsLpWKEb4qECCcBRgYD4UAA
      Y/0ggeR9joiHp8qVSkt4UTAUYNlUJuWId3Z0d3ckHA68PZGE6EgFzOFu7ejq6OnpRNRlnd2dvb2d
      EqDxVatXtbat6nRg+OLVrava2ld3ARpqbV3dtkZGl7S1ta5Z09btdHhC7WvaOzrW9LqcJNu+pq0j
      3t4L1PCy2LIVy5e2Yk5nZPny2KqVy9oAhYgGSY6gwUjW18D6aYcIKB9tDvsDNhY8ZnwhnuGdNARV
      pBu8NOsM5/L5kNgY9AoYDZH0+0kv6We4VCbNcgGPjyKFTDbra+SpoNflBQk+gfE08U4SZYj387yb
      Rmnxcrwr4PEy+UKhMehxMaybgW3+QIPo52kKGPB8sVAuF4ZwK96dlKR0WirgFnJJKi1loUqcmKtN
      rh0JKsoZQxUFqMNOROQ6k4oelsd6e3sS/d0pO+FoAgkZiK8bc7QkU4kMFCLutK0uFPPFcn7Qztla
      +xN9ktSfc9udQVSI+VRZDBAYCMtA/Vp4x1K/2+sNOhvBTbLRD47YeAgU5Q/SzUG7F4qA8tJeirNH
      IJN0VHB5eYwHhxhWoBf5nC4plXRTFEXw7kYpnaKjbicnOFhwMcKREFavDRhwjmYZxtKYhEiGedor
      WgVUfXSQbQpaaOANhj0+e9TVAtrYRSzF+Z1eZAOo9QZsiyBmTEjgKL8lAEEVLQGuxU+h8hSCrI8J
      uJZCAkg2KC4NCW6g4pWB8sBgedjms3fmctlCITcwjYuLM9l0vpCuiE7BAdEpl3KDbn6mDTEUMwO8
      P2xD1Ep+KBi24jB3Bgcrw3aMSOQLuWIpX51myHZgKJUKQ1NkYEkmk0aR5CmHGxhKxVx1hsFbc/ls
      EaE405xKJTPZZNFNcO5SqQgTbWgq5GmF5oHMD7pxW0+hmCtDhgjc0pVOp7IZ4PVaYrK23GAoQtsU
      I6uO4MyqXC5TLGYHLC5vp2aOl2wHKjLdbxPdxVIBpt/QtEC0lwcqQ0OVGu2y9KvbcAvRATaUB4pr
      p2l6TVbZ5hSDjupgdWhtdf20H+9CXpRBcQNjKxWLFeDlprg22cjCIDnNdhcKckVNM1Q7zIhqtTxM
      zXj6VIYZD9WVzWZyhUzFRVpXoVDnMhWLm16klpyT9zuR3EpxrR0jVw0ODaxbV10v8mcT+XyuWMxX
      mWm6CVQoNtiVkZksOkTLMnBoEByyYmxioCL7xp8Nx/PAC6F2+Syt1aHqunWD69kpJpnPofBV6Sl2
      JSQ2D85jlH21nKH8oMPKLpbzli4zQtCmKvZOU00IhW1hcF6N+lTQs6qM3KwMT9GhGGzL5zNl0o7F
      SuXCwEBp7TRJ96huul22ReB8AeROs54V0CapfLqAuR2tPb09Pan+NObAm9fE2+M9HT02pzvEemiS
      d0bhmCFk1BGFY4YI0hwTcjWlc1lPo0j7RLsPqpoRg0xzwEbnCjmv3GQE6iE6ijs4AUdNFiZdHsJ7
      NtQvJaiwIHdWNpfj7V6X3zuFoY4Nulk8gjcjYRGK8PIOMpVOexiaZ0NWoOY4P+vFeQdqad7hZ5oF
      As0+hna4HLQ13Nvf58RoIkzjjt7+XhvMiAxk3IY716SSyXQhW8Rs1DKYO6l8poi5sbZUOpkCqg13
      rehP9CeyqZzNSYfTqVSmmC3ZHfjSTCaVLeXKDo+1HVokWcgU0ZSDGZXIJnNOpyvY19/bn5YyNsLV
      DCcJaCs5cKwtk07L2wj70lw+k68Uqx52Oo54M1LW48D8MCcliDrld9nBhjTInfG5l8JNoQLJsnFY
      Byr7fHZgBheaobiyOWheF+9MJqVkPlOgXJxDrpLsgNNnWS2bk8o5HM6gOjU4IWCTLUukrW5ns9Yt
      EYcDSiMNltmdrhXAmy0XKmzYY4VGL1bLgy7K2g2TXA6U29oONmQrhQGoh9WFPDCUBjHMDdeZQnlo
      YC04JDcZbMNpy4qE1J/IpeCaZAtCKedArlW0L9fiYKVj2Vy6AP1mddEdUL8FKNoZmmyDQpSnnF3A
      C0qLQBxatY512vpysA0NBSvRocySwRlK3+YWAo5cQbbMbXd3wCCtDlZqM6K7A0YbbKsGwrS9gP5D
      cX6QmWZW57LZPDiEzxAroD/Q7CNmmC5NrpdqL1ZK1WppHWnx9OULWdhWtRBkJwoUtJPTY1uJGjKX
      KYMXjZC3bC5ZcvlEJzgvQQLsHkcL0gZzB8M8KyGVgzDXeW6qF9mbz1boGapRbt5sNRTGnCAsU8qX
      2ZDNnga5cJpiojWWg6kwUKzaSWw1ZD4D4WNDpE2tSZsd6heOW9SxLqwVZQgaHCNtq2GmlsswMsnA
      0gz63zykyx6bc5ky8IbAiy55RqXLLpcDmZ4CYW5oW3VywXEQg/4sDZaHCHqmC7UI1KSLnFndFGBF
      n51FR10owi+JWLhiuQRXOtbrszfAUUc28F7Ch/nQGcuJ3iYec0PbER6vyylSTXAsCosIGy9SPrj3
      RUSGa/L5ZqC7adbBMqJzERwlHEwCxm8VgMra/Uyj3w0Xznwg7ODIBrwFLi7eRnTGekiQ6wn46Ba/
      zQsMPMeIvsj0YrAMDQWMd6FTWhAoLya4m9EtKEi5GQ5j0JWVFLhmkYbbVRpnGY7hZ6KgmI3yXq/P
      iiYXKwS4xaLNk4W5w2F0g8trR1fWgE8UQpYl4HGACrCLAg4CrpaBKOVhBBeOzBFYslnAKXS1xIJM
      SwBnwDLWjxNev1s2HRPIZpFD1wOvH4QJ1haQIHIN4pKGGa46NNgYpSEK+DJQwTT4BW9wJoTutGwI
      rgciBlTSGfYtDeFcqVyiIqTP1+BpycKloTnE+UMOP7o/hCLckrCDBbkEqOBVFUhukwMdR+JMRIiF
      Wd/A4EA4xPFsEFsKqaYbMLgReZbCYe/zcX6+YaoFtPkhklbeycNUFoMenA0SyDJfMMy2hGwMyPX4
      UQr598BNigkKS0M8Kg2n6MZpEUOWsVa/tyXAo2nvYxiG8rubs/k8K3ICz9oWQ4sL0YDIhKbDA9Vq
      JOwTfGG58twNjf5YdJqHkASaKasY8Apg+iKfg/cF8cXw+8Iv8iH/oulllepAKCQE/JGZZZXBamSR
      38GJThEs43k4DkQ3AaF2NJG4EMD4ysDAIoHlfT5LM1hGK6VMI17a58SDLPI4ZA9xzSGPF7RFoi7B
      CyEBBlLgg2Lj9FKgBkXBzwcti1ERNPk5TrQhbULAJSwmBBySJTazjBAi0cUQt4e5pSGCg22C009C
      HNC9jwu5WS5CNAMKl1TOH7T6oRnY5qCHD9gCSIIvHIhF/Ki4XIiBs3KI2iiyuOASQC7PuTjW72pC
      FWULck1BwgsM4QYXTze6kb3sYoEVw7SciybWywdxD6jwBl2klsJGr9/WRMQgfH5/yLckgFNwJ8FJ
      n8epxiEksEuDVhZM9wdZDguSSK4I86wA49XiZFbBsMlVigNUIIwuI/mBUpVvcNolKSHl0nmPx2GF
      EY8GP0ZMx9UJY4E4o+EIDJibdqsnDiEGbHChl09e6DWgZsr5CuMQMJiTiMHmD9pgnpXgmBGaOCvM
      9cq6weEplulUjySGEW3q9LSJAQwdoaDN4WHtqmUeuBZDvQ/W1l4xzVH9qmIvI9jRva+cL0/53MvR
      /0ehvzuB4c52+K3X1d+D0KUdXZ3diV4J0DWtbatbO9egX3Utbe2tbV3xbgdGhNva29q64z3ot97K
      VStWxds64OQVVq1eubqjvdPpdFIqFcMcwrLY0tjq5a1WzB2G33orWle2AdoghySVx3GvTTYHPMa8
      ynmcr5DgPBxfeTgDfBGHHW4KSZj2HtJphx/z6KZgc1vQj3h0GbFRrDOhXFycOO2Sgwpj2yfY1ahb
      nXREDTVl41xqHCC+djXqNJwtcIkswDE+DQegHMlciaJ8djWoM7zoks+hfNlJcg64BSFhbl60QdFU
      1g6sm/F6ulXFJMnZkL2geIZ1tHAuD+6zoMueO8wRXm7am0ylPKzPE/FNueF3FkWRNMlMhQCl5cue
      i5CSSRvh86J/qZBMJ61e3BPykL/ul/qtQR9JCWfRrPYxOBkmSUsimbCGeIoW3uPhl7BAEl5SmG4A
      YQSaBMJZHJ1ZHI03ck4Chrk9xNo9zAwDNjhDHjfFTRPA62ngKY6fZkGuh3fZPORZROUpkqX9ZxvR
      z74AxxD8WXRPZUQP/MKeaQCqWzZd9s3ldrsw6Eq4e2I06s33aOjNCO+nF4lnSdT+xFmnMON6r7u3
      x87aMZy1RROppENNrMPuCqMbE3QWHQzbUDYzyawVxxbDjyDUAf5FuB0Y5JsY5l4FTVkeqqx105Ze
      td+cxEwHXJ7y0Kbwu7sNrvvV4cEayU31oR6CE30m4NAucC6L2seFAVQEYOjAuuowYcF7VQbc4lql
      dhbt5e0gF5UGH8Xs6jYrzuEgtzhYGbJSjnYFXeuirWvUbbjgt6oFQ3txu3qHwbwChoSBOULUa6mU
      QfHgsIeZblXrjHJbImrZM1aBkMsolbfjriUwkQbAoWmW7AUGdDfiG7xW9S5ndUDjKJd0G+5Yo9Uv
      7bNVqpXq8FCNYqf7MllgAMuo6Ta1LzwO1qLa6xGDFnXusGH7Bf+rzJkL5rwU9t8x/H5ZuwAL8P85
      nKthL7yRZ+qil8hwcVBv4yWquKhtdT2aqctwGXy7GBGXmIGLEHaJ2fwdHQwfK2M+MjiPf79/Qfmg
      tl3WoXB+hvo9chmGwnnho9DxATXMnOPlQzH4cgq9HP7+juAj6/gLE3lRij+wlR+8+T+CFH4cquT3
      ET6cuF3WVl9I7Tz40C/p5zuBz6/hYm7Sl8h7MWh9mM87gz4fYsWdx9WPc61f0k/aS1ZxATIKa6Vl
      /bWR+otSlNDQaM0g8wb7SEzDaiNDGhqLxnWGmM7wcYOSbiQh6eiIZPhW050nDCdGLKWo/iJBhGpE
      jOcBj5Yscd6iRZKPxnhC3hkjokoMSiAxNiILVQTHR2QGSZJKMiUaj8ZBYkkVHuXjiCpFoyM1Xo4z
      UeOjUYtEyPLBkrilJhtRK5UsI8iFWi0+EpNKEqLCDqIUQ5bFpXgpBvsQQxxeeCU9kmVEtWyE4Esx
      JA7QaBzWJSRXSbiEttXJocSX5hP/nwA5g9H3YZDXiPl03miRuNEB0SivobWajpaM6EW1UKOk6WLN
      aFy3pmYYVpPqNe2IRVUhp0xSdMkWWQyCwRDXFlS3FbckMxrTJBAGVdkjP3lDmGU2GjPLLSnW66hJ
      W1wWETXk8gYq82mBiMZ12abwESVJCx9/jrTppVoa0QMQ14NuKRnW87WYxhuP6cLihrYRzWO573QG
      Qk9WKa6riM0qEiPO+raoIVcyUkPUdHrciGbcGFc1XkdjRhfGeV1z3GLMX0tMrzne5KduWUz3B/CS
      scmoVENAVDK0GXGA+aRvM8o+Ruhu1iwlI0O6mzB8dMX102YaMEZnxUxHiyFBMko7FjcVuW5kzXDT
      cM3scUnSt9VGdHWSkQCiZuTNEECYQz0b0IIyXueaYzLAJKr+GVw/NPVHkKmzNOs0bfX16DU5onsR
      L+liRwxOU/UZxWeRjGSUDLG80U+m6JgDZXSWJEUNBiNvNfOBo3GY03peIC6O/XxQN8n1NNRiJipf
      F61LO8cF7HJCnRPrnBCvZ+/lgPc7V98PznvZ0LwzMc6q+UsNcF2DTeVAmNQSc3cQxrvpVhFTH9An
      IwoXOj54ncsi3xhqMh9vyJXHz4hxrhPyYlR/t8gT1zRhCEOxxaBGZYTQjTYzmO74piVeN1orWV6L
      gekiYHbW4OWNpdmhjGumx5DWuKE9ZrCaNpjcNM8G+dI7oqtQTtG550bJ2KagxqRXUH5uJ0tzzLHM
      ddBUAHMrM2qIMNmvaJAtjdXmUE0wN1mEYUNsluLZA6k0B40Z9ipmmK51povh3EPBdP1CkmqqBPMs
      KGmb513V5pa9pYYo8lGq8iLNkrFjVuAITS5vCIvJZpmoMlnJQlzfYJ5r8raaNIca1x1UGEaMOEQt
      6MdSTeMq1fulAxN9nm8WvYdmqa4Hpp4amU+UZqXSfDOpI0oyU+fPoDmlaHozydW2Rc2WmatJE/YR
      nEiXDiaH6tppTo1kMI7Mp86WWv+apAVqdnxN9xJT/Ebmo7MPXuMqbAbJePKGLqkO56xSM9XD3Nlt
      ljs3RqYfg3MHttpDc+XE5zCYgDDs5Q1tpuk57/IUn4OatJmOuvpXkLq3GKJu99VLZnzuMJuNzK0L
      TVvMdPnnzf6YxGk7a7X6d0+z5eZ/mVbHSjND3bzG6t1Io7yZt86+2Dne6v8eWYAFWIAFWIAFWIAF
      WIAFWIAFWIAFWIAFWIAFWIAFOD/8X0d454s=
ipa:
  spaces: segments
  apostrophe: ejective
  stress: none
  tones: none
  joined: []
chart: |
  segment,syllabic,consonantal,sonorant,approximant,continuant,delayed_release,nasal,lateral,voice,labial,round,coronal,strident,dorsal,high,low,front,back,tense,central
  p,-,+,-,-,-,-,-,-,-,+,-,-,0,-,0,0,0,0,0,0
  t,-,+,-,-,-,-,-,-,-,-,-,+,-,-,0,0,0,0,0,0
  k,-,+,-,-,-,-,-,-,-,-,-,-,0,+,+,-,-,+,0,0
  s,-,+,-,-,+,+,-,-,-,-,-,+,+,-,0,0,0,0,0,0
  m,-,+,+,-,-,0,+,-,+,+,-,-,0,-,0,0,0,0,0,0
  n,-,+,+,-,-,0,+,-,+,-,-,+,-,-,0,0,0,0,0,0
  l,-,+,+,+,+,0,-,+,+,-,-,+,-,-,0,0,0,0,0,0
  i,+,-,+,+,+,0,-,-,+,-,-,-,0,+,+,-,+,-,+,-
  u,+,-,+,+,+,0,-,-,+,+,+,-,0,+,+,-,-,+,+,-
  a,+,-,+,+,+,0,-,-,+,-,-,-,0,+,-,+,-,+,-,+
