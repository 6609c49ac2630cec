"""The tab in real Chromium, served by one real `hermes dashboard`."""

import re
import shutil
from contextlib import closing
from decimal import Decimal
from types import SimpleNamespace

import pytest
from playwright.sync_api import expect

from accountability_partner.display import wording
from accountability_partner.records import By, Kind
from support import dashboard, made_up
from support.package import ROOT
from support.rig import Rig

NO_BROWSER = "no browser: install chromium, or name one in CHROMIUM"
HTML = '<img src=x onerror="window.ran = 1"> & <b>bold</b>'

PHONE = {"width": 390, "height": 844}
HERMES_022 = ROOT / ".venv-0.22-dashboard" / "bin" / "hermes"

pytestmark = [pytest.mark.hermes, pytest.mark.skipif(not dashboard.find_browser(), reason=NO_BROWSER)]
expect.set_options(timeout=30_000)


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    rig = Rig(tmp_path_factory.mktemp("dashboard"))
    rig.install(planner=True)
    with dashboard.serve(rig) as address, dashboard.browser() as browser:
        yield SimpleNamespace(rig=rig, address=address, browser=browser)
    rig.close()


@pytest.fixture
def world(site):
    """On a new ledger, which the running dashboard has to notice."""
    shutil.rmtree(site.rig.home / "plugin-data", ignore_errors=True)
    with dashboard.world_of(site.rig) as world:
        yield world


@pytest.fixture
def past(world):
    return made_up.Past(world.app)


@pytest.fixture
def page(site):
    # Far from the owner's zone, where a date that was read as local time would slip a day.
    page = site.browser.new_page(base_url=site.address, timezone_id="Pacific/Pago_Pago")
    errors = []
    page.on("pageerror", lambda error: errors.append(error))
    yield page
    page.close()
    assert errors == []


def button(within, name):
    return within.get_by_role("button", name=name, exact=True)


def square(page, past, days_ago):
    title = wording.day(past.ago(days_ago), past.today)
    return page.get_by_role("group", name="Calendar").get_by_role("button", name=re.compile(f"^{title}:"))


def test_from_no_promises_to_marking_a_day(page, world, past):
    page.goto("/promises")
    expect(page.get_by_role("region", name="No promises yet")).to_contain_text("/promises setup")
    ink = page.locator(".ap-steps").evaluate("steps => getComputedStyle(steps).color")
    expect(page.get_by_text("/promises setup")).to_have_css("color", ink)

    past.promise("Stretch", 0)
    past.promise("Run", 0, cadence="monthly", target=Decimal(600), unit="km")
    page.reload()
    today = page.get_by_role("region", name=f"{past.today:%A, %B} {past.today.day}")
    button(today, "Kept").click()
    expect(button(today, "Kept")).to_have_attribute("aria-pressed", "true")
    assert world.today() == ["kept", None]
    button(page, "Undo").click()
    expect(today).to_contain_text("2 to answer")

    amount = page.get_by_label("Amount in km")
    amount.fill("lots")
    amount.press("Enter")
    expect(page.locator(".ap").get_by_role("status")).to_contain_text("Not saved.")
    amount.fill("5,5")
    amount.press("Enter")
    expect(today).to_contain_text("5.5 of")


def test_a_day_is_corrected_by_keyboard_alone(page, world, past):
    past.fill(past.promise("Stretch", 20), lambda _: made_up.said(Kind.MISSED, "no"))
    page.goto("/promises#1")
    # The Goals tab comes with a request of its own, and is one more stop on the way.
    expect(button(page, "Goals")).to_be_visible()
    expect(square(page, past, 0)).to_be_visible()
    button(page, "Today").focus()
    for _ in page.get_by_role("navigation", name="Promises").get_by_role("button").all():
        page.keyboard.press("Tab")
    for key in ("ArrowLeft", "ArrowUp", "Enter"):
        page.keyboard.press(key)
    expect(page.get_by_label("Note", exact=True)).to_be_focused()
    page.keyboard.type("I did, after all")
    for key in ("Tab", "Tab", "Enter"):
        page.keyboard.press(key)

    expect(square(page, past, 8)).to_have_accessible_name(re.compile(": kept. Note: I did"))
    expect(square(page, past, 8)).to_be_focused()
    expect(page.get_by_role("region", name="Log")).to_contain_text(
        re.compile("Corrected to kept.*I did, after all")
    )
    assert "Stretch corrected to kept" in world.type("/promises log 30d")

    page.keyboard.press("Tab")
    expect(button(page, "Undo")).to_be_focused()
    page.keyboard.press("Enter")
    expect(square(page, past, 8)).to_have_accessible_name(re.compile(": missed$"))
    expect(square(page, past, 8)).to_be_focused()


def test_a_lock_refuses_and_a_debt_is_asked_about(page, world, past):
    past.lock(past.promise("Stretch", 20, **made_up.STAKE), 20, 20)
    page.goto("/promises#1")
    square(page, past, 10).click()
    page.get_by_label("Note", exact=True).fill("I was away")
    button(page, "Kept").click()
    expect(page.get_by_role("alert")).to_contain_text("more than 7 days old cannot be changed")
    page.keyboard.press("Escape")
    expect(square(page, past, 10)).to_have_accessible_name(re.compile("Note: I was away"))

    square(page, past, 1).click()
    question = page.get_by_role("dialog", name="Save this?")
    button(page, "Missed").click()
    expect(question).to_contain_text("send $20 to GiveDirectly")
    page.keyboard.press("Enter")  # on Cancel
    expect(question).to_be_hidden()
    assert [entry.kind for entry in past.ledger.entries(1)] == [Kind.NOTE]

    button(page, "Missed").click()
    button(question, "Yes, save it").click()
    expect(page.get_by_role("dialog")).to_have_count(0)
    button(page, "Money").click()
    expect(page.get_by_role("region", name="Open debts")).to_contain_text("send $20 to GiveDirectly")
    assert world.owed() == ["owed"]


def test_names_and_notes_stay_text(page, past):
    id = past.promise(HTML, 3, HTML, consequence=HTML, target=Decimal(1), unit=HTML)
    past.fill(id, lambda _: made_up.said(Kind.MISSED, HTML, HTML))
    page.goto("/promises")
    button(page.get_by_role("group", name=f"{HTML}, today"), "Missed").click()
    expect(page.get_by_role("dialog")).to_contain_text(HTML)
    button(page, "Yes, save it").click()
    expect(page.get_by_role("region", name="Open debts")).to_contain_text(HTML)
    page.get_by_role("link", name=HTML).first.click()
    expect(page.get_by_role("heading", name=HTML)).to_be_visible()
    expect(page.locator(".ap-note").first).to_have_text(HTML)
    assert page.locator(".ap img").count() == 0
    assert page.evaluate("window.ran") is None


def test_every_page_fits_a_phone(page, world):
    made_up.write(world.app)
    made_up.write_goals(world)
    page.set_viewport_size({"width": 360, "height": 740})
    pages = {"today": "Not due today", "money": "Closed debts", "goals": "Your goals"}
    for promise in world.app.ledger().promises():
        pages[promise.id] = promise.what
    for name, heading in pages.items():
        page.goto(f"/promises#{name}")
        expect(page.get_by_role("heading", name=heading, exact=True)).to_be_visible()
        assert page.locator(".ap").evaluate("tab => tab.scrollWidth <= tab.clientWidth"), name
        assert not re.search("NaN|undefined", page.locator(".ap").inner_html()), name


def test_an_unreadable_ledger_gives_the_advice_of_the_chat(page, world):
    world.data.mkdir(parents=True, exist_ok=True)
    world.ledger_file.write_text("not a database " * 100)
    page.goto("/promises")
    advice = world.type("/promises").partition("Nothing was saved. ")[2]
    expect(page.get_by_role("alert")).to_have_text(advice.replace("`", ""))


def answers(page, name, day="today"):
    return page.get_by_role("group", name=f"{name}, {day}")


def news(page):
    return page.locator(".ap-news-place")


def middle(control):
    control.hover()
    box = control.bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


def hold_the_clock(page):
    """So that a second tap comes within a moment, however slow the machine."""
    page.clock.install()
    page.clock.pause_at(page.evaluate("Date.now()") / 1000 + 60)


def test_a_tap_on_a_question_that_has_just_opened_agrees_to_nothing(page, world, past):
    past.lock(past.promise("Stretch", 20, **made_up.STAKE), 20, 20)
    page.set_viewport_size(PHONE)
    page.goto("/promises")
    spot = middle(button(answers(page, "Stretch"), "Missed"))
    hold_the_clock(page)
    page.mouse.click(*spot)
    yes = button(page, "Yes, save it")
    box = yes.bounding_box()
    page.mouse.click(box["x"] + 5, box["y"] + 5)
    expect(yes).to_be_visible()
    assert world.owed() == []
    page.clock.resume()
    yes.click()
    expect(page.get_by_role("region", name="Open debts")).to_be_visible()


def test_a_slow_double_click_marks_one_day_and_undo_takes_it_back(page, world, past):
    for name in ("Stretch", "Read"):
        past.promise(name, 1)
    page.goto("/promises")
    kept = button(answers(page, "Stretch", "yesterday"), "Kept")
    spot = middle(kept)
    page.mouse.click(*spot)
    expect(kept).to_have_attribute("aria-pressed", "true")
    with page.expect_response("**/mark"):
        page.mouse.click(*spot)
    assert [len(past.ledger.entries(id)) for id in (1, 2)] == [1, 0]
    button(page, "Undo").click()
    expect(kept).to_have_attribute("aria-pressed", "false")


def test_a_square_toggles_its_day_and_any_answer_can_be_cleared_after_a_reload(page, world, past):
    past.promise("Stretch", 3)
    page.goto("/promises")
    today = page.get_by_role("button", name=re.compile("^today:")).first
    today.dblclick()
    expect(today).to_have_accessible_name("today: kept")
    page.reload()
    today.click()
    expect(today).not_to_have_accessible_name("today: kept")
    button(answers(page, "Stretch"), "Off").click()
    expect(news(page)).to_contain_text("Undo")
    page.reload()
    today.click(button="right")
    button(page, "Clear answer").click()
    expect(page.get_by_role("dialog")).to_have_count(0)
    assert world.today() == [None]


def test_a_typed_amount_goes_with_a_mark_takes_units_and_can_be_added(page, past):
    past.promise("Piano", 0, target=Decimal(30), unit="minutes")
    page.goto("/promises")
    box, row = page.get_by_label("Amount in minutes"), page.locator(".ap-promise")
    expect(box).to_have_attribute("inputmode", "text")
    for typed, name, total in [("35", "Kept", 35), ("1:30", "Set", 90), ("30 min", "Add", 120)]:
        box.fill(typed)
        button(row, name).press("Enter")
        expect(row).to_contain_text(f"today: {total} minutes")
        expect(box).to_have_value("")


def test_a_note_is_saved_however_its_dialog_ends_and_leaves_a_proof(page, past):
    proof = {"kind": Kind.KEPT, "by": By.DATA, "tool": "git", "quote": "2 commits"}
    past.fill(past.promise("Ship", 3), lambda _: proof)
    page.goto("/promises#1")
    note, last = page.get_by_label("Note", exact=True), ""
    endings = {
        "by Enter": lambda: note.press("Enter"),
        "by Close": button(page.get_by_role("dialog"), "Close").click,
        "by Escape": lambda: note.press("Escape"),
        "by Kept": button(page, "Kept").click,
    }
    for text, end in endings.items():
        square(page, past, 1).press("Enter")
        expect(note).to_have_value(last)
        note.fill(last := text)
        end()
        expect(square(page, past, 1)).to_have_accessible_name(re.compile(f"Note: {text}$"))
        expect(square(page, past, 1).locator(".ap-proven circle")).to_be_visible()
        expect(page.get_by_role("dialog")).to_have_count(0)


def test_a_slow_save_a_lost_reply_and_a_failed_refresh_lose_nothing(page, past):
    past.promise("Write", 0, cadence="once", due=past.ago(-30), target=Decimal(50), unit="pages")
    page.goto("/promises")
    box, held = page.get_by_label("Amount in pages"), []
    page.route("**/mark", lambda route: held.append(route), times=1)
    box.fill("4")
    with page.expect_request("**/mark"):
        box.press("Enter")
    expect(news(page)).to_have_text("Saving…")
    held[0].fetch()
    held[0].abort()
    expect(news(page)).to_contain_text("4 of 50 pages")
    assert len(past.ledger.entries(1)) == 1

    page.route("**/api/plugins/accountability-partner/*", lambda route: route.abort())
    box.fill("7")
    box.press("Enter")
    expect(news(page)).to_contain_text("may or may not be saved")
    expect(page.get_by_role("alert")).to_contain_text("This may be out of date")
    expect(box).to_have_value("7")


def test_losing_a_month_and_spending_a_sick_day_are_asked_about(page, past):
    past.promise("Takeaway", 0, cadence="monthly", limit=Decimal(120), unit="USD")
    past.lock(past.promise("Stretch", 20, **made_up.STAKE), 20, 20)
    page.goto("/promises")
    for name, label, cost in [("Takeaway", "Missed", "loses the month"), ("Stretch", "Off", "a sick day")]:
        button(answers(page, name), label).click()
        expect(page.get_by_role("dialog")).to_contain_text(cost)
        button(page, "Cancel").press("Enter")
    assert past.ledger.entries(1) == past.ledger.entries(2) == []


def test_the_year_outlasts_a_reload_and_the_sidebar_leads_back(page, past):
    past.promise("Stretch", 400)
    page.goto("/promises#1")
    button(page, "Earlier").click()
    page.reload()
    expect(page.get_by_text("Strength today")).to_be_visible()
    expect(button(page, "Earlier")).to_be_disabled()
    page.locator("a[href='/promises']").first.click()
    expect(page.locator(".ap-promise").first).to_be_visible()


def test_a_phone_shows_what_is_owed_and_five_promises_at_once(page, world):
    made_up.write(world.app)
    page.set_viewport_size(PHONE)
    page.goto("/promises")
    expect(page.get_by_role("region", name="Open debts")).to_be_in_viewport(ratio=1)
    expect(page.locator(".ap-promise").nth(4).get_by_role("link")).to_be_in_viewport()
    page.goto("/promises#1")
    expect(page.locator(".ap-calendar").get_by_text("Wed", exact=True)).to_be_in_viewport()


def test_the_tab_says_so_if_its_words_cannot_be_fetched(page, world):
    page.route("**/api/plugins/accountability-partner/*", lambda route: route.abort())
    page.goto("/promises")
    expect(page.get_by_role("alert")).to_contain_text("The dashboard does not answer")


def test_words_and_dates_follow_the_owners_language_and_not_the_browsers(page, world, past):
    past.promise("Stretch", 400)

    def in_german(route):
        words = route.fetch().json()["words"]
        route.fulfill(json={"language": "de", "words": words | {"calendar": "Kalender"}})

    page.route("**/accountability-partner/words", in_german)
    page.goto("/promises#1")
    expect(page.locator(".ap")).to_have_attribute("lang", "de")
    expect(page.get_by_role("group", name="Kalender")).to_contain_text("Okt")


@pytest.mark.skipif(not HERMES_022.exists(), reason="needs scripts/test --dashboard_022")
def test_a_day_is_marked_on_0_22(site, tmp_path):
    """Its package has no front end, so it serves that of 0.19."""
    with closing(Rig(tmp_path)) as rig:
        rig.install()
        with dashboard.world_of(rig) as world:
            made_up.Past(world.app).promise("Stretch", 0)
            with dashboard.serve(rig, HERMES_022, HERMES_WEB_DIST=dashboard.FRONT_END) as address:
                page = site.browser.new_page(base_url=address)
                page.goto("/promises")
                button(page, "Kept").click()
                expect(news(page)).to_contain_text("Stretch, today: kept")
                page.close()
            assert world.today() == ["kept"]
