"""The workbench in headless Chromium. Every step waits for what it expects, never for a time."""

import gzip
import json
import os
import re
import shutil
from pathlib import Path

import openpyxl
import pandas as pd
import pytest

import maxent
from maxent.bundled import bundled_path
from maxent.stimuli.generation import generate
from maxent.web.server import Workbench

try:
    from playwright.sync_api import expect, sync_playwright
except ImportError:
    sync_playwright = None

STARTER = bundled_path("grammars", "starter.yaml").read_text("utf-8")
EDITED = STARTER.replace("Onset - {S} [", "Onset [")
CHART = "segment;syllabic;nasal;labial\np;-;-;+\nt;-;-;-\nm;-;+;+\na;+;-;-\nu;+;-;+\n"
SYLLABLES = [c + v for c in "ptm" for v in "au"]
LEXICON = "\n".join(a + b + c for a in SYLLABLES for b in SYLLABLES for c in SYLLABLES)
QUIET = "gpu quic background-networking component-update sync"
PATIENCE = 60_000


@pytest.fixture(scope="module")
def browser():
    path = shutil.which("chromium")
    if not (path and sync_playwright):
        stop = pytest.fail if os.environ.get("MAXENT_REQUIRE_BROWSER") == "1" else pytest.skip
        stop("the browser tests need playwright, and chromium on PATH")
    expect.set_options(timeout=PATIENCE)
    with sync_playwright() as playwright:
        flags = [f"--disable-{name}" for name in QUIET.split()]
        yield playwright.chromium.launch(executable_path=path, args=flags)


@pytest.fixture(scope="module")
def workbench(browser):
    with Workbench("starter", port=0) as running:
        yield running


@pytest.fixture
def blank(browser):
    """A new profile's page. It may throw nothing, and ask for nothing from another host."""
    context, faults = browser.new_context(viewport={"width": 1366, "height": 768}), []
    context.set_default_timeout(PATIENCE)
    context.on("weberror", lambda event: faults.append(event.error))
    context.on("request", lambda one: "//127.0.0.1:" in one.url or faults.append(one.url))
    yield context.new_page()
    context.close()
    assert faults == []


@pytest.fixture
def page(blank, workbench):
    visit(blank, workbench.url)
    return blank


def visit(page, url=None):
    page.goto(url) if url else page.reload()
    page.locator("main").wait_for()


def tab(page, name):
    page.get_by_role("tab", name=name).click()


def choose_file(page, label, path):
    with page.expect_file_chooser() as chooser:
        page.get_by_role("button", name=label).click()
    chooser.value.set_files(path)


def download(page, within, label):
    page.locator(f"{within} summary", has_text="Download").click()
    with page.expect_download() as started:
        page.locator(within).get_by_role("button", name=label).click()
    path = Path(started.value.path())
    return path.rename(path.with_suffix(Path(started.value.suggested_filename).suffix))


def paste(page, box, text):
    """Playwright's ``fill`` types line by line, which takes seconds on a long text."""
    script = (
        "(box, text) => { box.focus(); box.value = text; box.dispatchEvent(new Event('input')) }"
    )
    page.locator(box).evaluate(script, text)


def words_shown(page):
    return page.locator("#sheet tbody th")


def test_a_word_is_scored_as_it_is_typed(page):
    expect(page.locator("#score-empty")).to_be_visible()
    page.keyboard.type("blIk\nbn")
    page.locator("#keys").get_by_role("button", name="ɪ").click()
    page.keyboard.type("kə")
    expect(page.locator("#sheet tbody tr").nth(1).locator(".parse")).to_have_text("ˈbnɪ.kə")
    expect(page.locator("#sheet mark")).to_have_text(["b", "n"])
    penalty = maxent.load_grammar("starter").score("bnɪkə").penalty[0]
    expect(page.locator("#detail .violations li")).to_have_text(re.compile(f"^Ons.*{penalty:.2f}$"))
    expect(page.locator("#detail")).to_contain_text("Among real words of 5 segments")
    expect(page.locator("#sheet .unreadable")).to_contain_text("unknown segment")
    page.get_by_text("Rival models").click()
    page.get_by_label("neighbors", exact=True).check()
    expect(page.get_by_role("columnheader", name="neighbors")).to_be_visible()
    assert "key=" not in page.url


def test_a_dropped_list_is_sorted_and_downloaded(page):
    page.locator("#words").fill("pa")
    script = """text => {
        const transfer = new DataTransfer();
        transfer.items.add(new File([text], "items.csv"));
        return transfer;
    }"""
    dropped = page.evaluate_handle(script, "Word;gloss\r\nbnɪk;=A1\r\nblɪk;b\r\nŋɪzp;c\r\n")
    page.dispatch_event("#words", "drop", {"dataTransfer": dropped})
    expect(words_shown(page)).to_have_text(["bnɪk", "blɪk", "ŋɪzp"])
    page.get_by_role("button", name="Penalty").press("Enter")
    expect(words_shown(page)).to_have_text(["blɪk", "bnɪk", "ŋɪzp"])
    page.keyboard.press("Enter")
    expect(words_shown(page)).to_have_text(["ŋɪzp", "bnɪk", "blɪk"])
    table = pd.read_csv(download(page, "#sheet-card", "CSV"))
    assert table.gloss.tolist() == ["c", "'=A1", "b"]
    sheet = openpyxl.load_workbook(download(page, "#sheet-card", "Workbook")).active
    assert [cell.value for cell in sheet["A"]] == ["word", "ŋɪzp", "bnɪk", "blɪk"]
    page.get_by_role("button", name="Undo").click()
    expect(page.locator("#words")).to_have_value("pa")


def test_long_lists_are_shown_a_page_at_a_time(page, write):
    paste(page, "#words", "B L IH1 K\n" * 9_999 + "B N IH1 K")
    expect(page.locator("#tally")).to_have_text("10,000 words")
    expect(page.locator("#detail")).to_contain_text("OnsetRises")
    page.get_by_role("button", name="Next").click()
    expect(page.locator("#range")).to_have_text("101–200 of 10,000")
    expect(words_shown(page)).to_have_count(100)
    choose_file(page, "Open list", write("long.txt", "B L IH1 K\n" * 20_001))
    expect(page.locator("#tally")).to_have_text("20,001 words")
    expect(page.locator("#words")).to_be_hidden()


def test_a_refit_shows_what_moved_and_a_suggestion_is_one_click(page, write):
    page.locator("#words").fill("blɪk\nbnɪk")
    tab(page, "Write")
    page.get_by_label("Look up a class").fill("[+nasal, -rhyme]")
    expect(page.locator("#members li .ipa")).to_have_text(["m", "n", "ŋ"])
    paste(page, "#grammar", EDITED)
    page.keyboard.press("Control+Enter")
    for label, first in (("Weights", "OnsetRises"), ("Test words", "bnɪk")):
        row = page.get_by_role("group", name=label).locator("tbody tr").first
        expect(row).to_have_text(re.compile(f"^{first}.*−3"))
    pattern = page.locator(".suggestions code").first.text_content()
    page.locator(".suggestions button").first.click()
    expect(page.locator("#verdict")).to_contain_text("11 constraints; 1 without a weight")
    page.get_by_role("button", name="Refit").click()
    expect(page.locator("#moves")).to_contain_text("of 11 weights moved")
    saved = download(page, "#editor-card", "Grammar")
    last = maxent.load_grammar(saved).constraints[-1]
    assert (last.pattern, last.weight > 0) == (pattern, True)
    assert saved.read_text("utf-8").startswith("# Ten constraints")
    assert "OnsetRises" in download(page, "#editor-card", "Report").read_text("utf-8")


def test_an_error_shows_at_its_line_and_a_failed_fit_loses_nothing(page):
    page.locator("#words").fill("bnɪk")
    tab(page, "Write")
    broken = STARTER.replace("+nasal, +dorsal", "+nasl, +dorsal")
    line = str(broken[: broken.index("nasl")].count("\n") + 1)
    paste(page, "#grammar", broken)
    expect(page.locator("#verdict")).to_contain_text("did you mean 'nasal'?")
    page.locator("#verdict").get_by_role("button", name=f"Go to line {line}").click()
    expect(page.locator("#gutter .fault")).to_have_text(line)
    assert page.locator("#grammar").evaluate("b => b.value.substr(b.selectionStart, 4)") == "nasl"
    page.keyboard.press("Control+Enter")
    expect(page.locator("#write-messages")).to_contain_text("unknown feature 'nasl'")
    visit(page)
    expect(page.locator("#grammar")).to_have_value(broken)
    tab(page, "Score")
    expect(page.locator("#score-messages")).to_contain_text("its last working version is used")
    expect(page.locator("#detail")).to_contain_text("OnsetRises")


def test_a_fit_does_not_overwrite_what_was_typed_meanwhile(page):
    tab(page, "Write")
    held = []
    page.route("**/api/run", lambda route: held.append(route), times=1)
    paste(page, "#grammar", EDITED)
    page.keyboard.press("Control+Enter")
    page.keyboard.type("# later")
    while not held:
        page.title()  # Lets Playwright deliver its events.
    held[0].continue_()
    expect(page.locator("#write-messages")).to_contain_text("was not written in")
    expect(page.locator("#grammar")).to_have_value(EDITED + "# later")
    page.get_by_role("button", name="Take the result").click()
    expect(page.locator("#grammar")).not_to_have_value(re.compile("# later"))
    page.locator("#versions summary").click()
    page.get_by_role("button", name="before a fit").click()
    expect(page.locator("#grammar")).to_have_value(EDITED + "# later")


def test_induction_survives_a_reload_leaves_scoring_free_and_can_be_cancelled(page):
    tab(page, "Write")
    page.get_by_text("Induce constraints").click()
    page.get_by_label("Most to add").fill("2000")
    page.get_by_role("button", name="Induce").click()
    expect(page.locator("#write-job")).to_contain_text("constraints")
    visit(page)
    tab(page, "Score")
    page.locator("#words").fill("bnɪk")
    expect(page.locator("#detail")).to_contain_text("OnsetRises")
    tab(page, "Write")
    page.get_by_role("button", name="Cancel").click()
    expect(page.locator("#moves")).to_contain_text("Stopped after inducing")
    expect(page.locator("#grammar")).to_have_value(re.compile("search: cancelled"))


def test_a_new_language_is_induced_and_outlives_the_server(blank, write):
    page, grammar = blank, write("mine.yaml", STARTER)
    with Workbench(grammar) as first:
        visit(page, first.url)
        tab(page, "Write")
        choose_file(page, "Load chart", write("toy.csv", CHART))
        page.get_by_role("button", name="Start a new grammar").click()
        expect(page.locator("#verdict")).to_contain_text("No errors. 0 constraints")
        page.get_by_role("button", name="Refit").click()
        expect(page.locator("#write-messages")).to_contain_text("Load lexicon")
        choose_file(page, "Load lexicon", write("toy.txt", LEXICON.encode("utf-16")))
        expect(page.locator("#lexicon-file")).to_contain_text("216 words")
        page.get_by_text("Induce constraints").click()
        page.get_by_role("button", name="Induce").click()
        expect(page.locator("#critique")).not_to_contain_text("After each fit")
    text = page.locator("#grammar").input_value() + "# typed with no server\n"
    paste(page, "#grammar", text)
    expect(page.locator("#connection")).to_contain_text("The server has stopped")
    write("mine.yaml", EDITED)
    with Workbench(grammar) as second:
        fresh = page.context.new_page()
        visit(fresh, second.url)
        expect(fresh.locator("#banner")).to_contain_text("mine.yaml has changed on disk")
        expect(fresh.locator("#grammar")).to_have_value(text)
        fresh.locator("#words").fill("aapt")
        expect(fresh.locator("#detail")).to_contain_text("as 0% of all 216 real words")
        expect(page.locator("#connection")).to_be_empty()
        expect(page.locator("#words")).to_have_value("aapt")
    assert grammar.read_text("utf-8") == EDITED


def test_stimuli_are_generated_and_matched_from_the_form(page):
    tab(page, "Stimuli")
    page.get_by_label("Template").fill("{B} V")
    page.get_by_label("How many").fill("500")
    page.get_by_role("button", name="Make stimuli").click()
    expect(page.locator("#stimuli-messages")).to_contain_text("the obstacle is the template")
    page.get_by_label("Template").fill("{S} C V C")
    page.get_by_label("How many").fill("4")
    page.keyboard.press("Enter")
    expected = generate(4, grammar="starter", template="{S} C V C", ipa=True)
    expect(page.locator("#items .ipa")).to_have_text(expected.word.tolist())
    page.get_by_label("Design").select_option("Matched sets")
    page.get_by_label("Template").fill("")
    page.keyboard.press("Control+Enter")
    expect(page.locator("#balance tbody tr").first).to_contain_text("penaltydiffers")
    table = pd.read_csv(download(page, "#items", "CSV"))
    assert table.set.tolist() == ["low", "high"] * 4
    page.get_by_role("button", name="Send to Score").click()
    expect(words_shown(page)).to_have_text(table.word.tolist())


def test_bad_files_and_paths_get_messages(page, write):
    choose_file(page, "Open list", write("huge.txt", b"a" * 20_000_001))
    expect(page.locator("#score-messages")).to_contain_text("limit of 20 MB")
    tab(page, "Write")
    choose_file(page, "Load lexicon", write("old.csv", "word\ncafé\n".encode("cp1252")))
    expect(page.locator("#write-messages")).to_contain_text("old.csv:2: this is not Unicode")
    paste(page, "#grammar", f"features: {write('toy.csv', CHART).as_posix()}")
    expect(page.locator("#verdict")).to_contain_text("the page opens no files by name")


def test_markup_in_names_notes_and_words_stays_text(page, write):
    markup = "<img src=x>"
    text = f"features: english\nconstraints:\n- {{name: {markup}, note: {markup}, weight: 1"
    tab(page, "Write")
    choose_file(page, "Open…", write("odd.yaml", text + ', pattern: "{P}"}\n'))
    expect(page.locator("#verdict")).to_contain_text("1 constraint.")
    tab(page, "Score")
    page.locator("#words").fill(f"word\t{markup}\n{markup}\t{markup}\npa\tx")
    expect(page.locator("#detail .violations li")).to_have_text(f"{markup}{markup}1.00")
    expect(words_shown(page)).to_have_text([markup, "pa"])
    expect(page.locator("main img")).to_have_count(0)


def test_a_page_without_the_key_says_what_to_do(blank, workbench):
    blank.goto(workbench.url.partition("?")[0])
    expect(blank.locator("#connection")).to_contain_text("the address that 'maxent serve' printed")
    expect(blank.locator("main")).to_be_hidden()


def test_the_keyboard_reaches_each_job_and_a_phone_needs_no_sideways_scroll(page):
    page.set_viewport_size({"width": 360, "height": 700})
    page.get_by_role("button", name="Try some examples").press("Enter")
    expect(page.locator("#sheet tr[aria-current]")).to_be_focused()
    page.keyboard.press("ArrowDown")
    expect(page.locator("#detail")).to_contain_text("Violates nothing")
    page.get_by_role("tab", name="Score").focus()
    for panel in ("#score", "#write", "#stimuli"):
        expect(page.locator(panel)).to_be_visible()
        assert page.evaluate("document.documentElement.scrollWidth") == 360
        page.keyboard.press("ArrowRight")


def test_text_has_enough_contrast_in_both_themes():
    def luminance(colour):
        digits = colour if len(colour) == 6 else "".join(2 * digit for digit in colour)
        parts = [value / 255 for value in bytes.fromhex(digits)]
        red, green, blue = (
            v / 12.92 if v < 0.04045 else ((v + 0.055) / 1.055) ** 2.4 for v in parts
        )
        return 0.2126 * red + 0.7152 * green + 0.0722 * blue + 0.05

    style = (Path(maxent.__file__).parent / "web/static/base.css").read_text("utf-8")
    inks, grounds = (
        "ink soft accent bad good warn string",
        "ground card well tint bad-tint warn-tint",
    )
    light, dark = re.findall(r":root \{(.*?)\}", style, re.DOTALL)
    for theme in (light, dark):
        of = {name: luminance(colour) for name, colour in re.findall(r"--([\w-]+): #(\w+)", theme)}
        pairs = [(ink, ground) for ink in inks.split() for ground in grounds.split()]
        for one, other in [*pairs, ("on-accent", "accent")]:
            assert max(of[one] / of[other], of[other] / of[one]) >= 4.5, (one, other)


RESTORE = """async ({ localStorage: texts, indexedDB: values }) => {
    Object.assign(localStorage, texts);
    const opening = indexedDB.open("maxent", 1);
    opening.onupgradeneeded = () => {
        const store = opening.result.createObjectStore("work");
        const bytes = (text) => Uint8Array.from(atob(text), (one) => one.charCodeAt(0));
        for (const [key, value] of Object.entries(values)) {
            store.put(value.blob ? { ...value, blob: new Blob([bytes(value.blob)]) } : value, key);
        }
    };
    await new Promise((resolve) => (opening.onsuccess = resolve));
    opening.result.close();
}"""


@pytest.mark.parametrize("name", ["english", "toy"])
def test_what_the_released_page_kept_in_a_browser_opens_whole(blank, workbench, name):
    path = Path(__file__).parent / "stored" / "page-1.json.gz"
    page, stored = blank, json.loads(gzip.decompress(path.read_bytes()))[name]
    kept = {key: json.loads(text) for key, text in stored["localStorage"].items()}
    kept = {key.rpartition("/")[2]: value for key, value in (kept | stored["indexedDB"]).items()}
    page.goto(workbench.url.partition("?")[0] + "panels.css")
    page.evaluate(RESTORE, stored)
    visit(page, workbench.url)
    expect(page.locator("#words")).to_have_value(kept["words"])
    expect(page.locator("#grammar")).to_have_value(kept["grammar"])
    expect(page.locator("#versions button", has_text="before")).to_have_count(len(kept["versions"]))
    old = pd.DataFrame(stored["scores"]).replace("", None)
    new = pd.read_csv(download(page, "#sheet-card", "CSV")).head(len(old))
    assert new.word.tolist() == old.word.tolist()
    for column in old.columns.drop(["word", "parse", "condition"], errors="ignore"):
        assert new[column].tolist() == pytest.approx(old[column].astype(float), nan_ok=True)
