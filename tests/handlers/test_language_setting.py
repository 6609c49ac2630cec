"""A change of language shows at once, and costs no job."""

from accountability_partner.core.settings import Settings
from accountability_partner.hermes import cron_jobs, scheduler


def test_the_reply_to_a_change_of_language_is_in_the_new_one(world):
    assert world.type("/promises set language es") == "A partir de ahora te escribo en español."
    assert "· Idioma: Español" in world.type("/promises doctor")
    assert world.type("/promises set language auto") == "`language` is now auto."


def test_so_is_the_reply_to_one_that_was_asked_for_in_words(world):
    world.promise()
    turn = world.say("please write to me in Spanish")
    turn.tool("promise_command", command="set language Spanish", user_quote="write to me in Spanish")
    assert "Change the language of my messages from auto to Español?" in turn.reply()
    assert "te escribo en español" in world.say("yes").reply()


def test_the_same_jobs_take_titles_in_the_new_language(world):
    from cron import jobs

    world.type("/promises setup")
    jobs.pause_job(scheduler.jobs()[1]["id"])
    before = [(job["id"], job["enabled"]) for job in scheduler.jobs()]
    titles = {job["name"] for job in scheduler.jobs()}
    world.type("/promises set language de")
    assert [(job["id"], job["enabled"]) for job in scheduler.jobs()] == before
    assert titles.isdisjoint(job["name"] for job in scheduler.jobs())
    assert len(before) == 4


def test_the_core_keys_are_those_of_the_core_jobs():
    assert tuple(job.key for job in cron_jobs.core_jobs(Settings())) == cron_jobs.CORE_KEYS


def test_a_language_that_is_not_spoken_is_refused(world):
    assert world.type("/promises set language klingon") == (
        "language cannot be 'klingon': it takes auto, or one of en, de, es, fr, it, pt, zh."
    )
