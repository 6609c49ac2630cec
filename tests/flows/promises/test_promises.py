"""Making, dropping and forgetting a promise."""

import pytest


def test_the_same_promise_twice_is_one_promise(world):
    assert world.promise() == world.promise() == 1


def test_a_dropped_promise_keeps_its_history(world):
    world.promise()
    world.night("03-02", "yes")
    assert "Dropped #1" in world.at("03-03 10:00").type("/promises drop 1")
    assert world.rows() == {}
    assert "You said 1, you did 1" in world.report("03-08 18:00")


@pytest.mark.parametrize(
    "name",
    [
        "MEDIA:/tmp/a.pdf",
        "media: ~/a.png",
        "[SILENT]",
        "a\nb\x1b[2J\u202e",
        "![x](http://a/b.png)",
        "see /etc/a.txt",
    ],
)
def test_a_name_stays_text(world, name):
    from gateway.platforms.base import BasePlatformAdapter as Adapter

    world.promise(name)
    for text in (
        world.checkin("03-02"),
        world.type("/promises"),
        world.type("/promises log"),
        world.type("/promises week"),
    ):
        assert not Adapter.extract_media(text)[0] and not Adapter.extract_images(text)[0]
        assert not any(part in text for part in ("[SILENT]", "\x1b", "\u202e", "\nb", " /etc"))


@pytest.mark.parametrize("odd", [None, True, -1, 1e400, "", "\ud800", "x" * 9999, [], [[]], {"a": 1}, 10**30])
def test_malformed_input_never_raises_and_saves_nothing(world, odd):
    from accountability_partner import tools

    world.promise()
    before = world.type("/promises log all")
    turn = world.say("I stretched today")
    for tool in tools.TOOLS:
        if tool.writes:
            result = turn.tool(tool.name, **dict.fromkeys(tool.arguments.model_fields, odd))
            assert result["ok"] is False and "went wrong" not in result["error"]
    names = (
        "session_id",
        "task_id",
        "user_message",
        "platform",
        "sender_id",
        "tool_name",
        "args",
        "result",
        "event",
        "response_text",
    )
    for hook in world.manager._hooks:
        world.hook(hook, **dict.fromkeys(names, odd))
    world.restart()  # or it would take itself for a gateway
    for command in ("done", "log", "pause", "set", "import", "link", "allow", "pay", "lock", "answer", ""):
        assert "went wrong" not in world.type(f"/promises {command} {odd}")
    assert world.type("/promises log all") == before


def test_a_promise_ends(world):
    world.promise(ends="2026-03-03")
    world.night("03-02", "yes")
    world.night("03-03", "yes")
    assert world.checkin("03-04") == ""
    assert "You said 2, you did 2" in world.report("03-08 18:00")


def test_forget_erases_every_trace_after_a_yes(world):
    world.promise("Zebra yoga")
    world.promise("Read")
    world.night("03-02", "yes yes")
    world.type("/promises export")
    assert world.type("/promises forget 1").endswith("(yes/no)")
    assert len(world.rows()) == 2
    world.type("/promises answer yes")
    assert list(world.rows()) == [2]
    assert list(world.data.glob("backups/*.db"))
    assert not [file for file in world.home.rglob("*") if file.is_file() and b"Zebra" in file.read_bytes()]
