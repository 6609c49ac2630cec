"""The tab in real Chromium, served by one real `hermes dashboard`."""

import re
import shutil
from decimal import Decimal
from types import SimpleNamespace

import pytest
from playwright.sync_api import expect

from accountability_partner.display import wording
from accountability_partner.records import Kind
from support import dashboard, made_up
from support.rig import Rig

NO_BROWSER = "no browser: install chromium, or name one in CHROMIUM"
HTML = '<img src=x onerror="window.ran = 1"> & <b>bold</b>'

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
    expect(page.get_by_label("Note")).to_be_focused()
    page.keyboard.type("I did, after all")
    page.keyboard.press("Tab")
    page.keyboard.press("Enter")

    expect(square(page, past, 8)).to_have_accessible_name(re.compile(": kept$"))
    expect(square(page, past, 8)).to_be_focused()
    expect(page.get_by_role("region", name="Log")).to_contain_text(
        re.compile("Corrected to kept.*I did, after all")
    )
    assert "Stretch corrected to kept" in world.type("/promises log 30d")


def test_a_lock_refuses_and_a_debt_is_asked_about(page, world, past):
    past.lock(past.promise("Stretch", 20, **made_up.STAKE), 20, 20)
    page.goto("/promises#1")
    square(page, past, 10).click()
    button(page, "Kept").click()
    expect(page.get_by_role("alert")).to_contain_text("more than 7 days old cannot be changed")
    page.keyboard.press("Escape")

    square(page, past, 1).click()
    question = page.get_by_role("dialog", name="This has a stake")
    button(page, "Missed").click()
    expect(question).to_contain_text("send $20 to GiveDirectly")
    page.keyboard.press("Enter")  # on Cancel
    expect(question).to_be_hidden()
    assert past.ledger.entries(1) == []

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
    pages = {"today": "Open debts", "money": "Closed debts", "goals": "Your goals"}
    for promise in world.app.ledger().promises():
        pages[promise.id] = promise.what
    for name, heading in pages.items():
        page.goto(f"/promises#{name}")
        expect(page.get_by_role("heading", name=heading, exact=True)).to_be_visible()
        assert page.locator(".ap").evaluate("tab => tab.scrollWidth <= tab.clientWidth"), name
        assert "NaN" not in page.locator(".ap").inner_html(), name


def test_an_unreadable_ledger_gives_the_advice_of_the_chat(page, world):
    world.data.mkdir(parents=True, exist_ok=True)
    world.ledger_file.write_text("not a database " * 100)
    page.goto("/promises")
    advice = world.type("/promises").partition("Nothing was saved. ")[2]
    expect(page.get_by_role("alert")).to_have_text(advice.replace("`", ""))
