"""Making stimuli, and bringing the ratings back."""

import pandas as pd

import maxent
from page.steps import expect


def test_stimuli_are_generated_and_matched_from_the_form(page):
    page.go("Stimuli").field("Template").fill("{S} C V C")
    page.field("How many").fill("4")
    page.keyboard.press("Enter")
    expected = maxent.generate(4, grammar="starter", template="{S} C V C", ipa=True)
    expect(page("#items .ipa")).to_have_text(expected.word.tolist())
    page.field("Design").select_option("Matched sets")
    page.field("Template").fill("")
    page.keyboard.press("Control+Enter")
    expect(page("#balance tbody tr").first).to_contain_text("penaltydiffers")
    assert pd.read_csv(page.download("#items", "CSV")).set.tolist() == ["low", "high"] * 4


def test_a_trigram_model_draws_words_of_a_usual_length(page):
    page.go("Stimuli").get_by_text("More options").click()
    page.field("Draw from").select_option(label="trigram, smoothed")
    page.button("Make stimuli").click()
    expect(page("#items .ipa")).to_have_count(20)
    lengths = sorted(len(word.split()) for word in page("#items .ipa").all_text_contents())
    assert lengths[10] < 10
