"""Syllables, morphemes and strata through the workbench's server."""

import pytest
from oracle import HEADER
from test_web_api import Client, frame, shown

import maxent
from maxent.web.server import Workbench

GRAMMAR = f"""{HEADER}strata: origin
constraints:
  - {{name: OneB, pattern: "{{b}} []* {{b}}", within: morpheme, in: each}}
  - {{name: FinalP, pattern: "{{p}} . []"}}
"""
WORDS = "word,origin\n" + "ba.+bi,native\npa.ba,native\n" * 20 + "ba.bi,loan\nap.+ba,loan\n" * 5


def test_the_page_fits_scores_criticises_and_generates():
    with Workbench("starter", port=0) as workbench:
        api = Client(workbench.url)
        lexicon = api.upload("words.csv", WORDS)
        text = api.run("fit", grammar=GRAMMAR, lexicon=lexicon)["result"]["text"]
        grammar, asked = maxent.parse_grammar(text), {"grammar": text, "lexicon": lexicon}
        reply = api("score", words="word,origin\nbabi,native\nbabi,loan\nap.+ba,loan", **asked)
        expected = grammar.score(shown(reply)[["word", "origin"]]).penalty.tolist()
        assert shown(reply).penalty.tolist() == pytest.approx(expected)
        native, loan, broken = reply["rows"]
        assert [one["name"] for one in native["violations"]] == ["OneB[native]"]
        assert expected[0] > expected[1]
        assert "OneB[native]" not in [one["name"] for one in loan["violations"]]
        assert [(s["break"], s["morpheme"]) for s in broken["segments"]][2] == (True, True)
        alone = shown(api("score", words="babi", stratum="native", **asked))
        assert alone.penalty.item() == pytest.approx(expected[0])
        assert "result" in api.run("criticise", **asked)
        made = api.run(
            "stimuli", forms={"design": {"design": "generate", "n": "5"}}, stratum="loan", **asked
        )["result"]
        drawn = frame(made["words"])
        rescored = grammar.score(drawn.word, stratum="loan").penalty
        assert drawn.penalty.tolist() == pytest.approx(rescored.tolist())
