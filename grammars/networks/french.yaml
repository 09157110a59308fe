# French optional final consonants, after Benjamin K. Bergen, "Probability in phonological
# generalizations: modeling French optional final consonants", network (4) and table (5).
#
# The paper prints results but not its conditional tables. These were written for this project and
# chosen to give those results back, so they are a reconstruction and not data.
format: 1
note: French optional final consonants, reconstructed from the results in Bergen's table (5).
nodes:
  word:
    note: Each word stands for a class. The final consonant of coq is never dropped.
    values: [ananas, cinq, coq]
    probabilities: [0.05, 0.05, 0.9]
  following:
    note: The first segment of the next word.
    values: [vowel, consonant]
    probabilities: [0.5, 0.5]
  age:
    values: [young, old]
    probabilities: [0.5, 0.5]
  nationality:
    values: [french, belgian]
    probabilities: [0.5, 0.5]
  gender:
    values: [female, male]
    probabilities: [0.5, 0.5]
  social_class:
    values: [low, high]
    probabilities: [0.5, 0.5]
  social:
    note: >-
      From 0.5, age moves the probability by 0.14, nationality by 0.168, gender by 0.11 and class
      by 0.14, up to 1 or down to 0. These steps give the last two rows of table (5).
    hidden: true
    values: [favouring, disfavouring]
    parents: [age, nationality, gender, social_class]
    probabilities:
      young:
        french:
          female:
            low: [1, 0]
            high: [0.778, 0.222]
          male:
            low: [0.838, 0.162]
            high: [0.558, 0.442]
        belgian:
          female:
            low: [0.722, 0.278]
            high: [0.442, 0.558]
          male:
            low: [0.502, 0.498]
            high: [0.222, 0.778]
      old:
        french:
          female:
            low: [0.778, 0.222]
            high: [0.498, 0.502]
          male:
            low: [0.558, 0.442]
            high: [0.278, 0.722]
        belgian:
          female:
            low: [0.442, 0.558]
            high: [0.162, 0.838]
          male:
            low: [0.222, 0.778]
            high: [0, 1]
  final_consonant:
    note: >-
      For ananas, 0.8 and 0.41 are the paper's extremes, and 0.66 and 0.67 follow from its means
      of 0.73 and 0.54. The paper has no figures for cinq. It is set 0.025 above ananas, near the
      most that the overall rate of 0.96 allows.
    values: [pronounced, silent]
    parents: [word, following, social]
    probabilities:
      ananas:
        vowel:
          favouring: [0.8, 0.2]
          disfavouring: [0.66, 0.34]
        consonant:
          favouring: [0.67, 0.33]
          disfavouring: [0.41, 0.59]
      cinq:
        vowel:
          favouring: [0.825, 0.175]
          disfavouring: [0.685, 0.315]
        consonant:
          favouring: [0.695, 0.305]
          disfavouring: [0.435, 0.565]
      coq: [1, 0]
