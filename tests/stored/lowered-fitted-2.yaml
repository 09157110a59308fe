format: 2
features: inline
background: true
constraints:
  - {pattern: "[+syllabic][+consonantal]", weight: 0.632791}
  - {pattern: "# [+strident]", weight: 0.405535}

fitted:
  record:
    lexicon: unnamed
    words: 150
    skipped: 0
    digest: "sha256:7ca117b236d76cd5"
    background_prior: 21.443
    log_likelihood: -768.351
    objective: 789.806
    converged: "true"
    version: "0.2.0"
    counts: auto
    sigma: 5
    mu: 0
  length: conditional
  length_counts: {4: 150}
  background:
    segments: "p t β ð̞ s z ɣ l ʋ ɰ i a"
    states: 232
    start: 0.050001
    tables: |
      eJztVwl8G1V6H9+2fNtKHMvWWL5l3dY1uufSjG5btxzlPkgDS0hgzZZQWrYspe1ePeKEmNB2t3cX
      siEsWXZZ6H1s2RZoWUhCCGQhBEq46ZLYsqN9bzSKRk6UTQx0+W31H73RfO+7v++9J01lb0tTU3MT
      GM3NLS0tVvCEgUdLc3NvrxXDMIvF0ru9N9r7+d7bbo/2ctfvfuX3olYrzwTsPd/Y07vnz/f0/s0e
      gAcO8ow9AoAJK5iDHzA4AStmtcAZjJ+EEzkx7OWTL71UpJdX4CT2XANefvnlkyeBNYCq1qaWfJ4w
      x0Kera1YLuLWywDDsHyerXv4qxWavqi1JE+skCcnkBMS5Inx0xbspDBPoQL3fS15nuTA5VktbWvr
      aG9ra2tvh3dbR0eHAzza29ulUpvDZrPb7dfFbtwpnf5CTAquL8bujn35q78fs9lsDofDDvFHM7EZ
      6cxfzPxVbAbgwW/zWjMCOGx2OAfkwZMdCDgADYVs3ISDewSzQAxwTr3yk58U6eUVOImZa8CpU6de
      eQVYA6jpEovFK8EQr1gBbk44Vq5c6VyxoqvLCeFydV0GHMuJ4zhg7+Wvrr0AF7X2CpCTdnEfbvAT
      rvyEy+UqiLz66munl+gVUGT35+FVDq+99trp07Uo7GXHxX7CkesnisIKgkpvux7dhd6KxsH1G9z9
      a2jcxoHr5x/PfHMGnfnLGTQOS4ge4rWEdYXtcMDu5b64xnHajly/uH7ChsFH26lT+X7m9XgFTuIa
      +3kKWgOo64N5tnVcmmdfH2fXbu9LcNdueP/NxG/B5z8U5Nk3k5jhxreg6b4Er1WUJ7/+7HxakM4t
      1lweDj5PTswhyNNWpMB9LzPP+k4uT7BHl+bZ2cmn0nkZCPLsnOGvTmj6otbPy5Pfn0X9tC3tp61I
      4ePk2SAT57CysD/BwFeskMm4Lehy/coNO26WJX81Kfs1WfKupIy7BHvsT/b+6V7Z3uTev07CLZFj
      4Uv3Jw7n4IcbHA2FnPzEkv356uliPV5hmfsT2jst6l/FoxveiPzo7u7vJyBIoj910y39KXjdAcY9
      3BORB0n270vt40ZqHwDPIol9AhSk+VGglj4BnDlz5vUlegLsuwacyeP11xsHVgkTJQpjYICPYeBz
      A1O569fv/NLUb//OwNf/YErgeGDfn+0b2De1b2AKmh54iNe6NM+iZPiZfOIkmRchYZ5nSuqRl2Zz
      FXmeOVPRMzg8OqZUa8cNJoqiaJZlPX6/fyIc7ulZvSYY2rBpS4/k0oumaY/Hc++99x440DMr2c8N
      yezsLLgf/s6RR79/4PHZ/bP79++f5a6/DW44fOQfHl/zz5u+c+T7Bw7/8MiaH/3Ho6ufenrLkcfX
      hDb895rQc1seP3YcKJ54cc2WR2nPvQegqYt6vEJOYnZ//srfeEf7ocrFCY4QRFkhGRqRK1Qand5o
      drvdjNfr9QUCgclIRCJJr123fuPmrZdJs4dhGJ/Pd999991/P5/lrKQHupP0PPzId7/32A+egFHM
      8iGt/buND//9Y//4Txv/5V//7bEfPPzIvz+58eH/TD+2eeszT/zX+o1bn/3x81uPpte+8Mh3n0iv
      3fo9xnff/bkS8Xp5BU7iYpqz+RvvSJBfnhBEiZRRRhlllFFGGWWUUcYvERoa25paGtsaRe0qdU31
      SHawvn64ul40MPS/26av9+3YMY278Oz8qpt27wxPT9/OMOziArp9eps/x6k5v+q2u2/beMcdX5pK
      TS0uSHfsvmly1+d3g/eBhUXpztt3hadvvp1l2AsZdNcdN0dvvXW3h/Wcr+mb/uL0ht233RmNx+cq
      V935lTuvu/vuL69Zu2FhUXLX1+/afs89X1u3acN8RQ8RogY9bAi8Jr559gNfMqCanEz2y/o/+DBD
      TtBDXu9Ed7fkzbMfWhmHiyA8RpdrcVFGT1LDPt+kRNJz5o2fhlYHtbHY6qGh4fc+yLJRRh4MRKVS
      6RtvnrOxdpwkgQ6ezfRvvmmzf9u2HRRJzZ2v33bLtonP3XAzeG9bzDRv3bU1dP32neAFJzMnsnuc
      BEV5jTixcKF/+/T2iRtvvIV2e+cXqm74wg3hnTtvBW96C4s1TepaZWubqrGtXalabNLUKdva1E1t
      HYCwsU7g1GvC8cWFfofXSdC0z0yQFzKDTMTr9wejuM9ffV5JT7LegC/i8vqqzyucXpxyu/0mkgJi
      wABBAQN2GAEZollQAztDZTOjTZpKZW27urqlU62Za1A1qqrbVJVdjVptptWIqFo61NUNbVrdQrOu
      WlXdqKptFWu1cw2KOnlTg6KqpUWh/KhGUauqFqlFknatLlOvqRhvhtbaNNoMoqw3tNSoWlcCznyF
      plrZ2aGqa+rQaBcaFCJlY4MSWdWhUv+0DnA6VqiaquoAp1ZRp6xqUzZ0NajVHzWD2NrrDTWt9brx
      xSp5taJRpBN1dahUHzXqLmg7GzTiumbAqR6rUTXWK9q7alWqc5XqClVzi1rUuQJEXaWoUde0qBr7
      GjXauUp1paqpTdPc0aTRZarHGlSiCnWTpEutOTeoBW+kinFUPvb2OysHdSNjSiVHvN0sJFYO6YZ5
      4r23unKEvm9M8e7ZlhH9qEKtNsgUyvffWjVmUql1OmxIo33/HWmBeO/tTiWm0er1lhHd+PvvokO6
      UYUKGBhWvPd2l9wIXvy1psExzQfvSrIySa+iEu1FqvpkZ7GELkrScQNGjo8j0p45ycBCj6R2RIr+
      jyliiDqIqB4ndONI9UjlUH3dSEWDaET+oTFmjNJE3GCBnJ6ePunwAppprJTJzo6HTTGnM2YkiXE9
      kpFJBiuAj4qq/oF3pLLF0QpFf2VT7eDQO5qoapIhIzq9S6tFtBF1mHZHDOM2jRYZj6liNBG1GV3A
      tD6qTxKumJMkgTWJtKt3MSvNVAOLb3V3d/cOZHrmm+VS9A2718Uv2PnsoN3jgHvBhBMXMgNwwXr9
      YafHi8yPQcLvjTi93qo5hcOLk0DHRMJFbve4oI7ZQSDzA4XVu7gwao5rIwQV05thpuaoIeYkYgYc
      JmeIGiIUHtNjuFaH6CYMEbs9oschYU5gSTeVxGjGYESMMVOSZBMWigSELqqMUK6wVe8AaRtihhSJ
      x10UqTeAGqgiOB4xWAlgQDuhi9qcEaMbEpqwKozjUaOZ5HRMKQKfsjF+oxFx+XGaYQIWip7PDvuT
      ocnJSMo9MdlwTufyk26WCWK0e2Fx2OkjwD4NYBSVuTDkjfuDockEFQxVzWnIkBtkOmljPfOIHG70
      YDBK+D3ZeSUeINwsG7TS7or5kZzYBBCbq5AD09CpFaeR+eFCBJVzI75EcGIinKRDE3XntYUIFheG
      IcEwQSvuzs7z4fhz4RT8zCMCA7XntYBD5zhVcyNUyO0BR6cdRFApJ4I0w/WHPV8thzrhCahTf07r
      zMUGwgFpUxMMp+PxzlWO5XtKQR132OMHxy3uA78YykLd6s7pwArxBQLgfGMWFxRFEXhi/sBEME4G
      glVzajxAwqgtXHnZqC84EQIcb+aCmgiSjMcTsjFM1RyMLZSLreGclghSHIcEvz+jnB8/78cTAwYm
      oIHKObUrQPJOM9mRQnmBn1zhAYfOZobBEU3CIsKzd4iNev2BUIzwByrmVWzEGwhBwjNfocIDFF/e
      uYoRp89V0GGgWBCKXVhQgeSCkyF+UaS2rtm8YcO21Lr1J08iqS1pQFyXWrvupRcgsWn9+utS69Yd
      PwqINZsgZ936l04g+pgmSpExI7dL9BHNJEmEDSaXUlVMgGMjSRAJjHLDFQ/XtSuiByteC8QMCScR
      xzw04Kwa6pbKZCOdUvT544hkuBft6x8Vo33Hf4h0A6JfNtqB9h07hqwCRE7s6AmB2PM/Eoj9GBgY
      6e3rh5ze554R6Bw7UcrP0ScFnBefFVh79rjAwLMv5jh9UOfYkwLO8y8IDBQFCupW4Jw4Joz6qUKg
      Pc88h2CJ8RgFT2UKHDXGsD5id0XGnS5wHhhjhgg4e/UYrLVuwhhxOKIGAp472qg6zFLRcQPOiRnj
      FBE3kjQwADk0EzHq7YBjiBkTJJPASII7dxQR0hW26B0awYlEAY4haky6yITF6wYHF3cIueAhBI9o
      0CyXM2mhvUDMnDDHGTppssHOWVLWKda92sp4zBiCJbEUQ6cwN2s0IYaEJsFScacZOjXGzVMkPmVn
      A5ATMcddeNzEOTUmtbyYYUkEnJiLF7MkLcDPlIXxmMzQT4KlU2Y7DcQ4Ds1zDFEsgeMJM03Bgzip
      TULTGDyIbVPGJONJmW0MiACc11O0N2Vz00AnJ5bIiRkSugRNJzAnjCCX3OVMj8c0MYpMYFY3bFae
      A8MxJwWmoRhJxkwO2NOiFW9KYKspYrXDEwRi1pQ+TjNJk4XOl5dKGm0wbSxmirtI0FP4i6GPa+MU
      BZwygLCmDAk3mzRZYaDg34Ya/I0YlI8dOnQU/AvQgH8BQ2OKQ4eeAhwN5IyNHfr20YLY4YM5MRUU
      O3zw6byYfOyhB4HYKCQA5+ADx4CYFogNK5QHH3g6z1EoHvzWsby1McVDB48WEUv+1mcv84Rks0gJ
      AinJuQJRSv9KYtns1REfW+eTJErnepUVXU55r1jgzxxx2fX2sYlPsadXT5RczIgw86Wc0jrcVPZS
      zhI/JSp6LcgW+bnU6cdevVfgfIaxnJOv9Cq4SrGrXP3LOXuvYK2k1BWclra8jEWxnPIuqyXLOWGX
      82v2yUbwieIzcVr+gokyylgurvqP5qdJsGlRGEXRdFpcOlBHWECIHQJCLhcQIqEYKxJaSAueUVZo
      rSTn/wxXSPxTQ1G1WWHacmER08Ja64ViImF5RSjCwhLrEQcLG4KCp7AYESFQiAV3hwORs9CwPEcg
      KDQsRrjuyUWQEAESDSNirm9poIUCNudehIRhjcJiGHO42L0YEes5h5DD8VB5mvOThjN61sFZS8Mc
      Haie17mIMPDDgtl0mgtUnFsnUMwB72IkzOWTBg5YMRdILgU5+LA5PyhcacKalfGpo3hZCglWuK5F
      QiIsPCnCQs4vZtcvA2m9kBKmnS5iCMWKVFChjqNISVSKU1TRouO2CGJhEfVCAw6hjkPopygAVFRK
      jC1ymi7xXFSPYk669E+BUKkogpI+ERYVEOIi08IaFNWtKAK0qCdCR+JwCQYiKtmsogDCRb+Npdd1
      yTaWUUYZZZRRRhlllFFGGWWUUUYZ/x/wM04ywCw=

ipa:
  spaces: segments
  apostrophe: ejective
  stress: none
  tones: none
  joined: []

chart: |
  segment,syllabic,consonantal,sonorant,approximant,continuant,delayed_release,lateral,voice,labial,labiodental,coronal,distributed,strident,dorsal,high,low,front,back,tense,central,lowered
  p,-,+,-,-,-,-,-,-,+,-,-,0,0,-,0,0,0,0,0,0,-
  t,-,+,-,-,-,-,-,-,-,-,+,-,-,-,0,0,0,0,0,0,-
  β,-,+,-,-,+,+,-,+,+,-,-,0,0,-,0,0,0,0,0,0,-
  ð̞,-,+,+,+,+,0,-,+,-,-,+,+,-,-,0,0,0,0,0,0,+
  s,-,+,-,-,+,+,-,-,-,-,+,-,+,-,0,0,0,0,0,0,-
  z,-,+,-,-,+,+,-,+,-,-,+,-,+,-,0,0,0,0,0,0,-
  ɣ,-,+,-,-,+,+,-,+,-,-,-,0,0,+,+,-,-,+,0,0,-
  l,-,+,+,+,+,0,+,+,-,-,+,-,-,-,0,0,0,0,0,0,-
  ʋ,-,-,+,+,+,0,-,+,+,+,-,0,0,-,0,0,0,0,0,0,-
  ɰ,-,-,+,+,+,0,-,+,-,-,-,0,0,+,+,-,-,+,+,0,-
  i,+,-,+,+,+,0,-,+,-,-,-,0,0,+,+,-,+,-,+,-,-
  a,+,-,+,+,+,0,-,+,-,-,-,0,0,+,-,+,-,+,-,+,-
