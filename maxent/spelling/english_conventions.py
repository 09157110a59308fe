"""How English letters may be read in a word that is not in the dictionary.

The first line that matches a letter decides. Of a digraph, the first letter takes the sound and
the second is silent. A consonant is silent only where a line says so: *kn-*, *gn-*, *wr-* and
*-mb* are conventions, while *pt-*, *ps-*, *pn-* and *mn-* keep both sounds. The list was written
for this project.
"""

from maxent.spelling.conventions import Convention

_ONSET = "[^aeiouy\n]"
_VOWEL = "[AEIOU]."
_ENDING = "(?:e?s|e?d|ing|ers?|'s|ly|ness|ment|ful|less)?$"


def _initial(letter: str, rest: str = "") -> str:
    """Match a letter that has no vowel letter before it, in a cluster of up to five."""
    behind = "|".join(f"(?<=^{_ONSET}{{{count}}}{letter})" for count in range(5))
    return f"{letter}(?:{behind}){rest}"


_LINES = [
    ("['-]", ""),
    # Doubled letters.
    ("g(?<=ngg)", "G"),
    ("g(?<=ng)(?=g)", ""),
    ("c(?<=cc)(?=[eiy])", "S|CH|"),
    ("g(?<=gg)(?=[eiy])", "|JH"),
    ("c(?=c[eiy])", "K"),
    (r"([bcdfgjklmnpqrstvxz])(?<=\1\1)", ""),
    ("b(?<=[aeiouy]mb)(?=ers?$)", "B|"),
    ("b(?<=[aeiouy]mb)(?=" + _ENDING + ")", ""),
    ("b", "B"),
    ("c(?<=^sc)(?=h[^aeiouyr])", ""),
    (_initial("c", "(?=h[lr])"), "K"),
    ("c(?<=^sc)(?=h)", "K|"),
    ("c(?<=sc)(?=h)", "K|CH|"),
    ("c(?<=[aeiouyr]tc)(?=h)", "CH"),
    (_initial("c", "(?=h[^aeiouy])"), "CH"),
    ("c(?=h)", "CH|K|SH"),
    (_initial("c", "(?<=sc)(?=[eiy])"), ""),
    ("c(?<=[sx]c)(?=[eiy])", "|S|SH"),
    (_initial("c", "(?=[eiy])"), "S"),
    ("c(?=[eiy])", "S|SH|CH"),
    ("c", "K"),
    (_initial("d", "(?=h)"), "DH"),
    (_initial("d"), "D"),
    ("d(?=g[eiy]|gm|j)", ""),
    ("d(?=h[^aeiouy]|h$)", "DH"),
    ("d(?=h)", "D|DH"),
    ("d(?<=ed)(?=$|ly|ness)", "D|T"),
    ("d(?=u|i[aeou])", "D|JH"),
    ("d", "D"),
    ("f", "F"),
    ("g(?<=^g)(?=n[aeiouy])", ""),
    (_initial("g", "(?<=ng)"), ""),
    (_initial("g", "(?<=dg)"), "G"),
    (_initial("g", "(?=[eiy])"), "G|JH"),
    (_initial("g"), "G"),
    ("g(?<=dg)(?=[eiym])", "JH"),
    ("g(?<=ng)(?=s?$)", ""),
    ("g(?<=ng)(?=[eiy])", "|G|JH"),
    ("g(?<=ng)", "|G"),
    ("g(?<=[ao]ug)(?=h)", "|F"),
    ("g(?<=ig)(?=h)", "|G"),
    ("g(?<=ig)(?=n" + _ENDING + ")", ""),
    ("g(?=g?[eiy])", "G|JH|ZH"),
    ("g", "G"),
    (_initial("h", "(?<=[cdgprstwz]h)"), ""),
    ("h(?<=^kh)(?=[aeiouy])", ""),
    (_initial("h"), "HH"),
    ("h(?<=[cz]h)", ""),
    ("h(?<=hh)", "HH"),
    ("h(?=[aeiouy])(?<=[dgprstwx]h)", "|HH"),
    ("h(?=[aeiouy])(?<=[aeiouk]h)", "|HH"),
    ("h(?=[aeiouy])", "HH"),
    ("h(?<=[aeiouydgkprstw]h)", ""),
    ("h", "HH"),
    ("j", "JH"),
    ("k(?<=^k)(?=n[aeiouy])", ""),
    ("k(?<=ck)", ""),
    ("k", "K"),
    ("l(?<=[ao]l)(?=[km])", "L|"),
    ("l(?<=[^aeiouy\nl]l)(?<!^.l)(?=e|ing|y)", "L|AH L"),
    ("l", "L"),
    ("m(?<=[aeiouy]sm)(?=s?$)|m(?<=thm)(?=s?$)", "AH M"),
    ("m", "M"),
    (_initial("n", "(?=g)"), "NG"),
    (_initial("n"), "N"),
    ("n(?<=[aeiouy]mn)(?=" + _ENDING + ")", ""),
    ("n(?=gs?$|gg|k)", "NG"),
    ("n(?=[gcqx])", "N|NG"),
    ("n(?<=[^aeiouy\n]n)(?='t)", "AH N"),
    ("n", "N"),
    (_initial("p", "(?=h)"), "F"),
    ("p(?=p?h)", "F|P"),
    ("p", "P"),
    ("q(?<=cq)", ""),
    ("q", "K"),
    (_initial("r"), "R"),
    ("r(?<=[aeiou]hr)", "R"),
    ("r(?<=[aeiouy]r)|r(?=e)", "R|ER"),
    ("r", "R"),
    (_initial("s", "(?=h)"), "SH"),
    ("s(?<=^s)(?=ch[^aeiouyr])", "SH"),
    ("s(?<=^s)(?=ch[aeiouy])", "S|SH"),
    (_initial("s"), "S"),
    ("s(?=h$)", "SH"),
    ("s(?=s?h|ch)", "SH|S|Z"),
    ("s(?=s?[iu]|c[ei]|eou)", "S|Z|SH|ZH"),
    ("s(?<='s)", "S|Z|IH Z"),
    ("s(?=s$)", "S"),
    ("s", "S|Z"),
    (_initial("t", "(?=h)"), "TH|DH"),
    (_initial("t"), "T"),
    ("t(?=ch)", ""),
    ("t(?=h)(?!h[aeiouy])", "TH|DH"),
    ("t(?=t?h)", "TH|DH|T"),
    ("t(?<=st)(?=(?:le|en|l)" + _ENDING + ")", "|T"),
    ("t(?=i[aeou]|u|eou)", "T|SH|CH"),
    ("t", "T"),
    ("v", "V"),
    ("w(?<=^w)(?=r[aeiouy])", ""),
    ("w(?<=[aeo]w)", "|W"),
    ("w", "W"),
    ("x(?<=^x)(?=[aeiouy])", "Z"),
    ("x(?=h?[aeiouy])", "K S|G Z|K SH|G ZH"),
    ("x", "K S"),
    ("z(?=h)", "ZH"),
    ("z(?<=[aeiouyrln]tz)", "S"),
    ("z(?=ure|ier)", "Z|ZH"),
    ("z", "Z"),
    # Respellings, as in newspapers.
    *(
        (f"{letter}(?<![aeo]{letter})(?=h[^aeiouy])", sound)
        for letter, sound in zip("aeiou", ["AA", "EH", "IH", "OW", "AH"], strict=True)
    ),
    ("u(?<!qu)(?=u)", "UH"),
    ("u(?<=uu)", ""),
    # Vowel letters, which may bring a glide.
    (_initial("y", "(?=[aiou]|e[^sd\n]|e[sd].)"), "Y|AY|IY"),
    ("y(?<![aeiou]y)(?=uh|ih|ah|eh|oh|oo|uu|ur)", "Y"),
    ("y", f"|Y|{_VOWEL}"),
    (_initial("u", "(?<=qu)(?=[aeiouy])"), "W"),
    ("u(?=[aeio])", f"|W|(?:[YW] )?{_VOWEL}|(?:Y )?AH W"),
    ("u", f"|W|Y|(?:[YW] )?{_VOWEL}"),
    ("[ei]", f"|Y|(?:Y )?{_VOWEL}|AY AH"),
    ("o", f"|W|{_VOWEL}"),
    ("a", f"|{_VOWEL}"),
]

ENGLISH_CONVENTIONS = tuple(Convention(letter, sounds) for letter, sounds in _LINES)
