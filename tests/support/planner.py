"""The planner's pulse and cards, as its tests play them."""

CLOSES_THE_DRAFT = {"goal": 2, "on_yes": "set_goal_status", "status": "done"}


def pulse(world, when):
    return world.job("pulse", when)


def brief(world, day):
    return world.job("morning-brief", f"{day} 08:00")


def card(world, question="Is the draft finished?", stakes="low", **effect):
    """Made by a job, so that the pulse asks it. Unless told otherwise, a yes closes goal 2."""
    args = {"question": question, "recommended": "yes", "stakes": stakes, **(effect or CLOSES_THE_DRAFT)}
    return world.cron().tool("planner_card", **args)


def propose(world, words, tool, **args):
    """The owner says it and the model calls the tool. Returns the tool's result, and the reply."""
    turn = world.say(words)
    return turn.tool(tool, user_quote=words, **args), turn.reply()


def is_draft_open(world):
    return "[2] Finish the draft" in world.cron().tool("planner_status")["status"]
