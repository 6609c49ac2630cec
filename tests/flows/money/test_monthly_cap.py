"""The most that is paid unasked in a month."""

import pytest

from accountability_partner.core import caps, settings


@pytest.mark.parametrize(
    ("typed", "spelled"),
    [("5,000", "5000"), ("$50", "50 USD"), ("50 usd,5,000 yen", "50 USD, 5000 JPY"), ("0.5BTC", "0.5 BTC")],
)
def test_a_cap_is_read_as_people_type_it(typed, spelled):
    assert str(caps.parse(typed)) == spelled


@pytest.mark.parametrize("typed", ["lots", "50, 20 EUR", "5 USD, 6 USD", "$5 EUR", "-5", "5k"])
def test_an_unclear_cap_is_refused(typed):
    with pytest.raises(settings.Unfit):
        settings.CORE["monthly_cap"].read(typed)


def test_each_currency_has_its_own_sum(make_world):
    world = make_world(monthly_cap="30 USD, 5000 JPY")
    world.stake("Gym", 3000, "Shelter", currency="JPY")
    world.stake("Read", 20, "Oxfam")
    world.stake("Swim", 0.001, "Library", currency="BTC")
    assert "cap names no BTC" in world.night("03-04", "no no no")
    job = world.cron()
    assert [job.pay(3000, "Shelter"), job.pay(20, "Oxfam"), job.pay(0.001, "Library")] == [True, True, False]
    world.night("03-05", "no no yes")
    assert [world.cron().pay(3000, "Shelter"), world.cron().pay(20, "Oxfam")] == [False, False]


def test_a_bare_cap_keeps_the_oldest_stakes_currency_for_good(make_world):
    world = make_world(monthly_cap=30)
    world.stake("Gym", 5, currency="EUR", until=None)
    world.type("/promises forget 1")
    world.type("/promises answer yes")
    world.stake("Read")
    assert "cap names no USD" in world.night("03-04", "no")


def test_under_a_lock_no_currency_can_be_left_out(make_world):
    world = make_world(monthly_cap="30 USD, 5000 JPY")
    world.stake()
    assert "cannot be lowered" in world.at("03-04 09:00").type("/promises set monthly_cap 90 USD")
    assert "is now" in world.type("/promises set monthly_cap 90 USD, 5000 JPY, 5 EUR")
