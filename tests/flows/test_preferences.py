"""The plugin's own time zone."""


def test_the_zone_setting_decides_what_day_it_is(world):
    world.promise()
    world.type("/promises set timezone Asia/Tokyo")
    assert world.job("nightly-checkin", "03-03 13:00").startswith("Check-in for Tue, Mar 3")
    world.at("03-03 17:00").type("/promises done 1")  # 01:00 in Tokyo
    assert "Check-in for Thu, Mar 5" in world.job("nightly-checkin", "03-05 13:00")


def test_the_model_can_only_propose_a_zone(world):
    turn = world.say("I just landed in Tokyo")
    assert "ask" in turn.tool("promise_timezone", zone="Asia/Tokyo", user_quote="landed in Tokyo")
    assert "17:00" in turn.reply()
    assert world.app.host.settings().timezone is None
    world.say("yes").reply()
    assert str(world.app.host.settings().timezone) == "Asia/Tokyo"


def test_an_unknown_zone_is_refused(world):
    result = world.say("I am on Mars").tool("promise_timezone", zone="Mars/Olympus", user_quote="on Mars")
    assert "zone has to be" in result["error"]
