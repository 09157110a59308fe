"""The usual names of columns, each list in order of preference."""

SOUND_NAMES = (
    *(
        "segments",
        "tokens",
        "transcription",
        "ipa",
        "pronunciation",
        "arpabet",
        "phonemes",
        "phones",
    ),
    *("transcriptions", "pronunciations", "phonemic", "phonetic", "phonology", "sounds"),
)
WORD_NAMES = (
    *("word", "words", "nonword", "nonwords", "pseudoword", "pseudowords", "nonce", "form"),
    *("forms", "wordform", "item", "items", "stimulus", "stimuli", "stim", "lemma", "lexeme"),
    *("headword", "entry", "stem", "stems", "root", "roots", "string", "target", "onset"),
    *("onsets", "cluster", "clusters", "coda", "codas", "syllable", "syllables", "morpheme"),
)
SPELLING_NAMES = ("spelling", "orthography", "orth", "ortho", "spellings", "grapheme")
COUNT_NAMES = ("count", "counts", "token_count", "n_tokens", "tokens", "n")
FREQUENCY_NAMES = ("frequency", "freq", "frequencies", "token_frequency")
REMARK_NAMES = ("note", "notes", "remark", "remarks", "comment", "comments", "gloss", "meaning")

LABEL_NAMES = (*REMARK_NAMES, "group", "condition", "label", "set", "list", "type", "subject")
ALL_WORD_NAMES = (*SOUND_NAMES, *WORD_NAMES, *SPELLING_NAMES)
