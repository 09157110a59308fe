"""A number is shown only with what made it, and is marked when that changes."""

import re

import pandas as pd

import maxent
from page.steps import CHART, OTHER, TOY, expect


def test_a_second_tab_shows_each_score_under_its_own_grammar(toy, write):
    toy.go("Score")("#words").fill("paapt")
    second = toy.another()
    expect(second.penalties).to_have_text(["2.00"])
    toy("#score").get_by_text("Rival models").click()
    toy.get_by_label("neighbors", exact=True).first.check()
    expect(second.get_by_role("columnheader", name="neighbors")).to_be_visible()
    toy.go("Write").load("Open grammar", write("other.yaml", OTHER))
    expect(second("#scored-with")).to_have_text("Grammar other.yaml · lexicon toy.txt")
    assert second.penalties.all_text_contents() == ["7.00"]
    toy.load("Open grammar", write("broken.yaml", "features: ["))
    expect(second("#score-messages")).to_contain_text("cannot be used yet")
    expect(second("#scored")).to_be_hidden()


def test_a_critique_stays_with_its_grammar_and_is_marked_when_that_changes(toy, held, write):
    held.add("criticise")
    toy.button("Ask the critic").click()
    toy.load("Open grammar", write("other.yaml", OTHER))
    expect(toy("#context")).to_contain_text("other.yaml")
    held.clear()
    expect(toy("#critic-job .job")).to_have_count(0)
    expect(toy(".suggestions")).to_have_count(0)
    toy.go_back("toy.yaml")
    expect(toy("#critique .made")).to_have_text("Grammar toy.yaml · lexicon toy.txt")
    expect(toy("#critique .stale")).to_have_count(0)
    toy(".suggestions button").first.click()
    expect(toy("#critique .stale")).to_contain_text("the grammar")


def test_the_chart_card_names_the_chart_in_use(toy, write):
    toy.load("Load chart", write("mine.csv", CHART + "n;-;+;-\n"))
    expect(toy("#chart-file")).to_contain_text("mine.csv 6 segments")
    toy.paste("#grammar", TOY)
    expect(toy("#chart-file")).to_contain_text("toy.csv 5 segments")


def test_going_back_to_a_grammar_brings_back_its_lexicon_and_settings(toy, write):
    toy.get_by_text("Fit settings").first.click()
    toy.field("Sigma").fill("3")
    toy.refit()
    toy.choose("#new-grammar", "ipa")
    toy.load("Load lexicon", write("other.txt", "kiki\nbobo\n"))
    expect(toy("#lexicon-file")).to_contain_text("2 words")
    toy.refit()
    toy.go_back("lexicon toy.txt · sigma 3")
    toy.refit(2)
    expect(toy("#moves")).to_contain_text("Fitted to 216 words")
    expect(toy("#grammar")).to_have_value(re.compile("sigma: 3"))


def test_a_fitted_grammar_that_is_opened_does_not_meet_another_lexicon(toy, write):
    fitted = maxent.fit(maxent.parse_grammar("features: ipa"), write("own.txt", "k i\nb o\n"))
    toy.load("Open grammar", write("own.yaml", fitted.grammar.to_yaml()))
    expect(toy("#write-messages")).to_contain_text("fitted to own.txt, so toy.txt is set aside")
    toy.go("Score")("#words").fill("k o")
    expect(toy("#score-messages")).to_contain_text("“Load lexicon”")
    expect(toy("#scored-with")).to_have_text("Grammar own.yaml · lexicon not loaded")


def test_induction_takes_every_fit_setting(toy):
    toy.get_by_text("Fit settings").first.click()
    toy.field("Length model").select_option("joint")
    for label, value in {"Sigma": "auto", "Mu": "0.5", "Longest string": "9"}.items():
        toy.field(label).fill(value)
    toy.get_by_text("Induce constraints").click()
    toy.field("How many").fill("1")
    toy.field("Choose by").select_option("gain")
    toy.button("Induce").click()
    expect(toy("#moves")).to_contain_text("Chose sigma")
    settings = maxent.parse_grammar(toy("#grammar").input_value()).fitted.settings
    assert (settings.mu, settings.length, settings.max_length) == (0.5, "joint", 9)


def test_a_result_says_what_made_it_and_is_withdrawn_after_a_failed_run(toy):
    toy.go("Stimuli").field("How many").fill("3")
    toy.field("Seed").fill("7")
    toy.button("Make stimuli").click()
    made = "Grammar toy.yaml · lexicon toy.txt · How many: 3 · Seed: 7"
    expect(toy("#made .made")).to_have_text(made)
    words = toy("#items .ipa").all_text_contents()
    assert "Seed: 7" in toy.download("#items", "What made it").read_text("utf-8")
    toy.field("How many").fill("200000")
    expect(toy("#made .stale")).to_contain_text("the settings")
    toy.button("Make stimuli").click()
    expect(toy("#made .error")).to_contain_text("“How many”")
    expect(toy.visit()("#items")).to_have_count(0)
    toy.go("Write").paste("#grammar", OTHER)
    toy.go("Stimuli").field("Result").select_option(index=1)
    expect(toy("#made .stale")).to_contain_text("the grammar and the settings")
    toy.button("Go back to what made it").click()
    expect(toy("#made .stale")).to_have_count(0)
    expect(toy("#grammar")).to_have_value(TOY)
    assert toy("#items .ipa").all_text_contents() == words


def test_matching_a_list_keeps_its_words_and_can_use_any_of_its_columns(page, write):
    onsets, rimes = ["b l", "b n", "s t", "l b"], ["IH1 K", "AE1 P", "AH1 M", "EH1 T"]
    words = [f"{onset.upper()} {rime}" for onset in onsets for rime in rimes]
    frame = pd.DataFrame({"word": words, "Duration, ms": [500, 510, 520, 530] * 4})
    page.load("Open list", write("pool.csv", frame.to_csv(index=False)))
    expect(page.words).to_have_count(16)
    page.go("Stimuli").field("Design").select_option("Matched sets")
    assert "neighbors" not in page.field("Matched on").get_attribute("placeholder")
    page.field("Choose from").select_option("pool.csv")
    page.field("How many").fill("4")
    page.field("Matched on").fill("Duration, ms")
    page.keyboard.press("Control+Enter")
    expect(page("#balance tbody tr").last).to_contain_text("Duration, msmatched")
    assert set(pd.read_csv(page.download("#items", "CSV")).word) < set(words)
    page.go("Score").choose("#words-card", "Delete the list")
    expect(page("#made .stale")).to_contain_text("the list")
