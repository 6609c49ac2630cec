"""Names and `all` in commands."""

import pytest


@pytest.fixture
def three(world):
    world.promise("Go to the gym")
    world.promise("Read 20 pages", target=20, unit="pages")
    world.promise("Sunday run")
    return world.at("03-04 12:00")


@pytest.mark.parametrize(
    ("line", "said"),
    [
        ("done gym", "Go to the gym, today: kept"),
        ("miss GO TO THE GYM yesterday", "Go to the gym, yesterday: missed"),
        ("done sunday run", "Sunday run, today: kept"),
        ("done running tue", "Sunday run, yesterday: kept"),
        ("done #3", "Sunday run, today: kept"),
        ("total read 20", "Read 20 pages, today: kept, 20 of"),
        ("total read 20 yesterday", "Read 20 pages, yesterday: kept, 20 of"),
        ("total read 20 pages 12", "Read 20 pages, today: 12"),
        ("pause the gym fri sun", "paused from Fri, Mar 6 to Sun, Mar 8"),
        ("drop pag", "Dropped #2"),
        ("forget gym", "Erase #1"),
        ("log the gym 30d", "#1 promised"),
        ("chart gym", "Go to the gym"),
        ("done yoga", "No promise is called 'yoga'"),
        ("done yoga yesterday", "No promise is called 'yoga'"),
        ("drop g", "No promise is called 'g'"),
        ("done gym blorp", "'blorp' is not a day"),
        ("total read lots", "'lots' is not an amount"),
        ("total read", "Use it like this"),
        ("done 1 today please", "'today please' after the number"),
        ("done 1 soon", "'soon' is not a day"),
        ("resume all", "No promise is paused"),
    ],
)
def test_a_command_takes_a_name_or_a_part(three, line, said):
    assert said in three.type(f"/promises {line}")


def test_a_part_that_fits_two_saves_nothing_and_a_whole_name_wins(three):
    three.promise("Run")
    three.promise("Read the news")
    assert "#2 Read 20 pages and #5 Read the news" in three.type("/promises done read")
    three.type("/promises done run")
    assert three.today() == [None, None, None, "kept", None]


def test_a_dropped_promise_gives_way_to_a_listed_one(three):
    three.type("/promises drop gym")
    assert "Erase #1" in three.type("/promises forget gym")
    three.promise("Gym with Tom")
    assert "Gym with Tom" in three.type("/promises done gym")


def test_all_passes_over_a_one_off_and_names_what_a_lock_holds(three):
    three.promise("Taxes", "once", due="2026-03-20")
    three.stake("Stretch")
    said = three.at("03-06 12:00").type("/promises pause all sun")
    assert said.count("paused from") == 3 and "Taxes" not in said and "Stretch is locked in" in said
    assert three.type("/promises resume all").count("no longer paused") == 3


def test_skip_all_leaves_what_was_kept_and_is_undone_at_once(three):
    three.type("/promises done gym")
    three.type("/promises skip all")
    assert three.today() == ["kept", "off", "off"]
    three.type("/promises undo")
    assert three.today() == ["kept", None, None]


@pytest.mark.parametrize(("today", "friday"), [("03-09", "03-06"), ("03-10", "03-13"), ("03-13", "03-13")])
def test_for_skip_a_weekday_is_the_nearer_one(three, today, friday):
    three.at(f"{today} 12:00").type("/promises skip 1 fri")
    assert [(str(each.day), each.kind) for each in three.app.ledger().entries(1)] == [
        (f"2026-{friday}", "off")
    ]
