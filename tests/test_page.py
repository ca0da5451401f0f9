"""The page in real Chromium, against the real server."""

import os
import re
import shutil

import pytest
from playwright.sync_api import expect, sync_playwright
from servers import MARKUP, english_index, serving

BROWSERS = ("chromium", "chromium-browser", "google-chrome", "microsoft-edge")
QUIET = ["--disable-gpu", "--disable-quic", "--disable-background-networking", "--disable-component-update"]
PHONE = {"viewport": {"width": 360, "height": 740}, "is_mobile": True, "has_touch": True}
# The first request for a language may have to fetch and convert its model.
PATIENCE_MS = 600_000
MISUSE = "🙂🙂 I drank powerful coffee."
HARD = "We purchased a house.\n\nThe work will commence in May."

# The middle of a character of the text, as the mirror under the textarea lays it out.
_POINT = """(offset) => {
    const nodes = document.createTreeWalker(document.getElementById("mirror"), NodeFilter.SHOW_TEXT);
    while (offset >= nodes.nextNode().length) offset -= nodes.currentNode.length;
    const range = new Range();
    range.setStart(nodes.currentNode, offset);
    range.setEnd(nodes.currentNode, offset + 1);
    const box = range.getBoundingClientRect();
    return [box.left + 0.8 * box.width, box.top + box.height / 2];
}"""


@pytest.fixture(scope="module")
def browser():
    names = [os.environ["WORDFIT_BROWSER"]] if "WORDFIT_BROWSER" in os.environ else BROWSERS
    path = next(filter(None, map(shutil.which, names)), None)
    if path is None:
        give_up = pytest.fail if os.environ.get("WORDFIT_NEEDS_BROWSER") else pytest.skip
        give_up("no browser: install Chromium, or set WORDFIT_BROWSER to Chrome's or Edge's path")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=path, args=QUIET)


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    with serving("--index", english_index(tmp_path_factory.mktemp("page"))) as server:
        yield server


@pytest.fixture
def page(browser, server, request):
    """After each test: no script failed, nothing was blocked, and nothing was asked of any other server."""
    with browser.new_context(**getattr(request, "param", {})) as context:
        page, faults = context.new_page(), []
        page.on("pageerror", faults.append)
        page.on("dialog", faults.append)
        page.on("console", lambda line: "Security Policy" in line.text and faults.append(line.text))
        page.on("request", lambda sent: sent.url.startswith(server.url) or faults.append(sent.url))
        page.goto(server.url)
        page.locator("#text").wait_for()
        yield page
        assert faults == []


def settle(page):
    """Wait until the server has answered all that the page asked."""
    expect(page.locator(".busy")).to_have_count(0, timeout=PATIENCE_MS)


def write(page, text):
    with page.expect_request("**/api/words"):
        page.fill("#text", text)
    settle(page)


def click_character(page, offset):
    page.mouse.click(*page.evaluate(_POINT, offset))
    page.locator("#panel").wait_for()
    settle(page)


def submit(page, view, **fields):
    page.get_by_role("link", name=view).click()
    for name, value in fields.items():
        page.fill(f"#{name}", value)
    page.keyboard.press("Enter")
    settle(page)


def test_a_doubtful_word_is_underlined_replaced_and_brought_back(page):
    write(page, MISUSE)
    expect(page.locator("#mirror .doubtful")).to_have_text("powerful")
    click_character(page, 15)
    expect(page.locator(".option").first).to_contain_text("strong coffee ×4")
    page.locator(".option").first.click()
    expect(page.locator("#text")).to_have_value("🙂🙂 I drank strong coffee.")
    expect(page.locator("#mirror .doubtful")).to_have_count(0)
    page.click("#undo")
    expect(page.locator("#text")).to_have_value(MISUSE)
    expect(page.locator("#mirror .doubtful")).to_have_text("powerful")
    page.reload()
    expect(page.locator("#text")).to_have_value(MISUSE)


def test_the_keyboard_alone_will_do(page):
    write(page, "Then she purchased it")
    for key in ["ArrowLeft"] * 5 + ["Control+Enter"]:
        page.keyboard.press(key)
    expect(page.locator("#panel-word")).to_contain_text("purchased")
    settle(page)
    expect(page.locator(".option").first).to_be_focused()
    page.keyboard.press("Escape")
    expect(page.locator("#panel")).to_be_hidden()
    page.keyboard.press("Control+Enter")
    expect(page.locator(".option").first).to_be_focused(timeout=PATIENCE_MS)
    page.keyboard.press("Enter")
    expect(page.locator("#text")).to_be_focused()
    expect(page.locator("#text")).to_have_value("Then she bought it")
    page.keyboard.press("Control+z")
    expect(page.locator("#text")).to_have_value("Then she purchased it")
    page.keyboard.press("Control+Shift+z")
    expect(page.locator("#text")).to_have_value("Then she bought it")


def test_simplifications_are_accepted_singly_or_together_or_declined(page):
    write(page, HARD)
    page.select_option("#level", "A2")
    settle(page)
    expect(page.locator("#mirror .hard")).to_have_text(["purchased", "commence"])
    page.get_by_role("button", name="Accept bought").click()
    expect(page.locator("#text")).to_have_value(HARD.replace("purchased", "bought"))
    expect(page.locator("#mirror .hard")).to_have_text(["commence"])
    page.click("#undo")
    expect(page.locator("#mirror .hard")).to_have_count(2)
    page.get_by_role("button", name="Accept all").click()
    expect(page.locator("#text")).to_have_value(
        re.compile(r"We bought a house\.\n\nThe work will (start|begin) in")
    )
    page.click("#undo")
    page.get_by_role("button", name="Keep purchased").click()
    settle(page)
    page.get_by_role("button", name="Accept all").click()
    expect(page.locator("#text")).to_have_value(
        re.compile(r"We purchased a house\.\n\nThe work will (start|begin)")
    )


def test_a_click_picks_the_chinese_word_under_it(page):
    write(page, "這個問題很困難。")  # This problem is very difficult.
    expect(page.locator("#text")).to_have_attribute("lang", "zh-Hant")
    click_character(page, 3)
    expect(page.locator("#panel-word [lang=zh-Hant]")).to_have_text("問題")


def test_nothing_is_sent_in_mid_composition(page):
    page.clock.install()
    page.focus("#text")
    page.keyboard.insert_text("今日は")  # Today
    sent = []
    page.on("request", lambda request: sent.append(request.post_data_json["text"]))
    input_method = page.context.new_cdp_session(page)
    input_method.send("Input.imeSetComposition", {"text": "あめ", "selectionStart": 2, "selectionEnd": 2})
    page.clock.run_for(5000)
    expect(page.locator("#text")).to_have_value("今日はあめ")
    assert not any("あめ" in text for text in sent)
    with page.expect_request(lambda request: request.post_data_json["text"] == "今日は雨"):  # It rains today.
        input_method.send("Input.insertText", {"text": "雨"})
    expect(page.locator("#text")).to_have_attribute("lang", "ja", timeout=PATIENCE_MS)
    page.keyboard.press("Control+z")
    expect(page.locator("#text")).to_have_value("今日は")


def test_a_gap_gets_probability_bars(page):
    submit(page, "Fill a gap", sentence="It was a ___ mistake.", candidates="enormous, tall")
    expect(page.locator(".answer")).to_have_text("It was an enormous mistake.")
    expect(page.locator(".ranking .word")).to_have_text(["enormous", "tall"])
    best, other = (bar.bounding_box()["width"] for bar in page.locator(".ranking .bar > span").all())
    assert best > 2 * other
    submit(page, "Fill a gap", sentence="There is no gap.")
    expect(page.locator("#gap-status")).to_contain_text("no gap")


def test_compare_and_search_are_drawn(page):
    submit(page, "Real usage", compared="strong, powerful")
    expect(page.locator(".company .hue-0 .word", has_text="coffee")).to_have_count(1)
    expect(page.locator(".company .hue-1 .word", has_text="engine")).to_have_count(1)
    submit(page, "Real usage", query="strong|powerful coffee")
    expect(page.locator(".ranking .figure")).to_have_text(["100%×4", "0%×0"])


def test_a_view_with_no_index_says_how_to_get_one(page):
    submit(page, "Real usage", query="薬を_")  # medicine, as an object
    expect(page.locator(".guide pre").first).to_have_text("wordfit index build --wikipedia --lang ja")


def test_markup_is_shown_as_text(page):
    write(page, f"{MARKUP} I drank powerful coffee.")
    expect(page.locator("#mirror")).to_contain_text(MARKUP)
    submit(page, "Fill a gap", sentence=f"{MARKUP} We drank ___ tea.", candidates="weak, <i>thin")
    expect(page.locator(".answer")).to_contain_text(MARKUP)
    expect(page.locator(".ranking")).to_contain_text("<i>thin")
    expect(page.locator(".ranking .quotation")).to_contain_text(MARKUP)
    assert page.locator("main img, main i").count() == 0


def test_loading_is_shown_and_so_is_a_server_that_has_gone(browser):
    with browser.new_context() as context, serving() as server:
        page, held = context.new_page(), []
        page.route("**/api/check", lambda route: held.append(route))
        page.goto(server.url)
        page.locator("#text-samples").get_by_text("日本語").click()
        expect(page.locator("#text-status")).to_contain_text(
            "Loading the Japanese model", timeout=PATIENCE_MS
        )
        server.stop()
        page.fill("#text", "Still here.")
        expect(page.locator("#text-status")).to_contain_text("wordfit serve")


@pytest.mark.parametrize("page", [PHONE], indirect=True)
def test_every_sample_works_at_phone_width(page):
    def fits():
        return page.evaluate("document.documentElement.scrollWidth") <= PHONE["viewport"]["width"]

    for sample in page.locator("#text-samples button").all():
        sample.tap()
        settle(page)
        assert page.locator("#mirror .doubtful").count()
        assert page.locator("#mirror .hard").count()
        assert page.evaluate("text.scrollHeight === mirror.scrollHeight")
        assert fits()
    expect(page.locator("#text")).to_have_attribute("inputmode", "none")
    page.locator("#notes button.word").first.tap()
    expect(page.locator(".option").first).to_be_in_viewport()
    expect(page.locator(".asked").first).to_be_in_viewport()
    page.get_by_role("link", name="Fill a gap").tap()
    for sample in page.locator("#gap-samples button").all():
        sample.tap()
        settle(page)
        expect(page.locator(".ranking li")).to_have_count(4)
        assert fits()
    page.get_by_role("link", name="Real usage").tap()
    page.locator("#usage-samples button").first.tap()
    page.locator(".company").first.wait_for()
    assert fits()
