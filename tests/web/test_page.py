"""The page, in a real Chromium."""

import shutil

import pytest
from playwright.sync_api import expect, sync_playwright

import nextlib

CHROMIUM = next(filter(None, map(shutil.which, ("chromium", "chromium-browser", "google-chrome"))), None)
pytestmark = pytest.mark.skipif(CHROMIUM is None, reason="no chromium or google-chrome is on PATH")
expect.set_options(timeout=20_000)


@pytest.fixture(scope="module")
def browser():
    with sync_playwright() as playwright, playwright.chromium.launch(executable_path=CHROMIUM) as browser:
        yield browser


@pytest.fixture
def page(browser):
    """A page that must raise no error and ask no other host for anything."""
    page = browser.new_page()
    faults = []
    page.on("pageerror", lambda error: faults.append(error))
    page.on(
        "request", lambda request: request.url.startswith("http://127.0.0.1:") or faults.append(request.url)
    )
    yield page
    page.close()
    assert faults == []


def in_use(page):
    return page.locator("#libraries .name")


def button(page, name):
    return page.get_by_role("button", name=name, exact=True)


def test_typing_adding_and_comparing_by_keyboard_alone(page, url):
    page.goto(url)
    expect(page.get_by_role("heading", name="Most used")).to_be_visible()
    for _ in range(3):
        page.keyboard.press("Tab")
    page.keyboard.type("fla")
    expect(page.get_by_role("option")).to_have_text(["flask"])
    page.keyboard.press("ArrowDown")
    page.keyboard.press("Enter")
    expect(page.locator(".row", has_text="acme-auth")).to_contain_text(
        "18 of 24 projects with flask also use it"
    )

    button(page, "Alternatives to requests").press("Enter")
    expect(page.get_by_role("dialog")).to_contain_text("httpx")
    page.keyboard.press("Escape")
    expect(button(page, "Alternatives to requests")).to_be_focused()
    page.keyboard.press("Tab")
    page.keyboard.press("Enter")
    expect(in_use(page)).to_have_text(["flask", "requests"])
    expect(button(page, "Add requests")).to_have_count(0)
    expect(page.locator("#recommendations :focus")).to_have_count(1)


def test_several_names_are_typed_at_once(page, url):
    page.goto(url)
    page.get_by_label("Add a library").fill("flask>=2,<4, numpy redis")
    page.keyboard.press("Enter")
    expect(in_use(page)).to_have_text(["flask>=2,<4", "numpy", "redis"])


def test_the_address_holds_the_state(page, url):
    page.goto(f"{url}/#pypi=flask")
    button(page, "Add acme-auth").click()
    with page.expect_request(lambda request: (request.post_data_json or {}).get("novelty") == 0.5):
        page.get_by_label("Novelty").fill("0.5")
    page.reload()
    expect(in_use(page)).to_have_text(["flask", "acme-auth"])
    expect(page.get_by_label("Novelty")).to_have_value("0.5")
    page.go_back()
    expect(in_use(page)).to_have_text(["flask"])


def test_a_slip_is_corrected_and_a_library_swapped(page, url):
    page.goto(f"{url}/#pypi=Reqests")
    button(page, "Use requests instead of reqests").click()
    button(page, "Alternatives to requests").first.click()
    button(page, "Swap for httpx").click()
    expect(in_use(page)).to_have_text(["httpx"])
    expect(page.get_by_role("dialog")).to_be_hidden()


def test_manifests_are_pasted_or_dropped(page, url):
    page.goto(url)
    page.get_by_text("Paste or drop a manifest").click()
    page.get_by_label("Manifest").fill("{")
    button(page, "Read it").click()
    expect(page.get_by_role("alert")).to_contain_text("pasted text")
    page.get_by_label("Manifest").fill("numpy>=2\n-r other.txt\n")
    button(page, "Read it").click()
    expect(in_use(page)).to_have_text(["numpy"])
    expect(page.locator("#warnings")).to_contain_text("other.txt")
    expect(page.get_by_role("alert")).to_be_hidden()

    dropped = page.evaluate_handle(
        """bytes => {
            const transfer = new DataTransfer();
            transfer.items.add(new File([new Uint8Array(bytes)], "requirements.txt"));
            return transfer;
        }""",
        list("celery\r\nredis\r\n".encode("utf-16")),
    )
    page.dispatch_event("body", "drop", {"dataTransfer": dropped})
    expect(in_use(page)).to_have_text(["celery", "redis"])
    expect(button(page, "Add acme-queue")).to_be_visible()


def test_names_stay_text_and_fit_a_narrow_screen(page, url):
    page.set_viewport_size({"width": 320, "height": 640})
    page.goto(f"{url}/#pypi=flask&pypi=<b>{'x' * 120}</b>")
    expect(page.get_by_role("heading", name="<b>bold</b>")).to_be_visible()
    expect(in_use(page).last).to_contain_text("<b>xxx")
    expect(page.locator("b")).to_have_count(0)
    assert page.evaluate("document.documentElement.scrollWidth") <= 320


def test_a_token_is_asked_for_and_kept_out_of_the_address(page, serving):
    pairs = [
        (f"{stack}{n}", f"{stack} {part}") for stack in "AB" for n in range(20) for part in ("One", "Two")
    ]
    opaque = nextlib.Advisor(nextlib.train(pairs, method="ease"), use_starter=False)
    with serving(opaque, token="letmein") as url:
        page.goto(f"{url}/#model=A+One")
        page.get_by_label("token").fill("wrong")
        button(page, "Sign in").click()
        expect(page.get_by_role("alert")).to_contain_text("not the server's")
        page.get_by_label("token").fill("letmein")
        button(page, "Sign in").click()
        button(page, "Add A Two").click()
        assert "letmein" not in page.url
