import re
import shutil
from pathlib import Path

import pytest

from accountability_partner.companions import edit_log


def edit(world, *paths, model="small", session="chat"):
    assert (
        world.hook("pre_verify", session_id=session, platform="cli", model=model, changed_paths=paths) == []
    )


def test_the_edit_log_keeps_one_record_a_turn(make_world):
    world = make_world(edit_log=True)
    world.say("one", session="old")
    edit(world, "a.md", model="large", session="old")
    for paths in (["a.py"], ["a.py", "b.py", "c.md"]):
        world.at(f"03-04 09:0{len(paths)}").say("two", platform="cli")
        edit(world, paths[0])
        edit(world, *paths)
    assert world.type("/edit-log").splitlines()[1:] == [
        "model  turns  files  median  top type  last",
        "small  2      4      2       .py       0s ago",
    ]
    sizes = {
        view: len(world.type(f"/edit-log {view}").splitlines()) - 2
        for view in ("7d", "session", "all days", "types", "all recent 2")
    }
    assert sizes == {"7d": 2, "session": 1, "all days": 2, "types": 2, "all recent 2": 2}
    assert "I do not know '101'" in world.type("/edit-log recent 101")
    assert world.type("/edit-log clear") == "Deleted 3 records."


def test_the_edit_log_keeps_only_the_newest(make_world, monkeypatch):
    monkeypatch.setattr(edit_log, "KEPT", 3)
    world = make_world(edit_log=True)
    for number in range(5):
        edit(world, "a.py", model=f"m{number}")
    assert re.findall(r"m\d", world.type("/edit-log")) == ["m4", "m3", "m2"]


def test_the_edit_log_proves_a_promise(make_world):
    world = make_world(edit_log=True)
    world.type("/promises allow get_edit_log")
    world.promise("Change code", "weekdays", proof_tool="get_edit_log", rule="files >= 1")
    edit(world, "a.py", "b.py")
    assert "✓ Change code: 2 files" in world.checkin("03-02")
    assert "shows 0 files" in world.checkin("03-03")


def column(world, words, at=0):
    return [re.split("  +", row)[at] for row in world.type(f"/edit-log {words}").splitlines()[2:]]


def test_the_session_view_survives_a_restart(make_world):
    world = make_world(edit_log=True)
    for session in ("first", "second"):
        world.say("go", session=session, platform="cli")
        edit(world, "a.py", model=session, session=session)
    world.say("back again", session="first", platform="cli")
    world.restart()
    assert column(world, "session") == ["first"]


def test_each_account_has_its_own_session_and_is_not_named_in_the_file(make_world):
    world = make_world(edit_log=True)
    world.promise()
    edit(world, "a.py", model="phone")
    world.say("go", session="desk", platform="cli")
    edit(world, "a.py", model="desk", session="desk")
    world.restart()
    assert column(world, "session") == ["desk"]
    assert "phone" in (shown := world.chat("/edit-log session")) and "desk" not in shown
    assert all(b"telegram" not in file.read_bytes() for file in world.data.glob("edit_log.db*"))


def test_models_sort_by_turns_and_days_by_date(make_world):
    world = make_world(edit_log=True)
    for day, model in [(2, "rare"), (2, "busy"), (2, "busy"), (3, "new")]:
        edit(
            world.at(f"03-0{day} 10:00"),
            "a.py",
            model=model,
            session=f"{day}{len(column(world, 'all recent'))}",
        )
    assert column(world, "all") == ["busy", "new", "rare"]
    assert column(world, "all days") == ["2026-03-03", "2026-03-02"]


def test_types_show_when_each_was_last_edited(make_world):
    world = make_world(edit_log=True)
    edit(world, "a.py", "b.md")
    edit(world.at("03-02 11:30"), "a.py")
    assert world.type("/edit-log types").splitlines()[1:] == [
        "type  files  turns  last",
        ".py   2      2      0s ago",
        ".md   1      1      2h ago",
    ]


@pytest.mark.parametrize(
    ("path", "type"),
    [
        ("src/Makefile", "Makefile"),
        ("makefile", "Makefile"),
        ("makefile.py", ".py"),
        ("app/.env", ".env"),
        (".env.production", ".env"),
        ("schema.GraphQL", ".graphql"),
        ("divorce", "(none)"),
        (".divorce", "(none)"),
        ("notes.divorce", "(other)"),
    ],
)
def test_a_type_is_told_without_giving_a_name_away(make_world, path, type):
    world = make_world(edit_log=True)
    edit(world, path)
    assert column(world, "types") == [type]


def test_all_and_session_win_over_a_window(make_world):
    world = make_world(edit_log=True)
    edit(world, "a.py", model="other", session="other")
    world.say("go", platform="cli")
    edit(world, "a.py", model="mine")
    world.at("03-09 09:00")
    for words in ("all 6h", "6h all", "5 all recent 6h"):
        assert len(column(world, words)) == 2
    for words in ("session 6h", "6h session", "session all"):
        assert column(world, words) == ["mine"]
    assert world.type("/edit-log 6h") == "No edits (6h)."
    assert "I do not know 'soon'" in world.type("/edit-log soon all")


def test_a_log_of_format_1_opens_whole_and_takes_new_records(make_world):
    world = make_world(start="03-12 21:30", edit_log=True)
    shutil.copytree(Path(__file__).parents[1] / "fixtures" / "companions-1", world.data)
    world.say("go", platform="cli", session="new")
    edit(world, "Makefile", model="large", session="new")
    assert column(world, "all types", at=-1) == ["11h ago", "0s ago"]
    assert column(world, "session") == ["large"]


def test_recent_gives_each_turns_number_of_files(make_world):
    world = make_world(edit_log=True)
    edit(world, "a.py", "b.py", "LICENSE")
    last = world.at("03-02 09:00:03").type("/edit-log recent").splitlines()[-1]
    assert last.startswith(("2s ago", "3s ago")) and last.endswith("3      2 .py, 1 (none)")
