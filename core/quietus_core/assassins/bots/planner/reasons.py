"""Why the planner plays a line, in one sentence for a player."""

from quietus_core.assassins.bots.candidates import Ploy, Strike, stamina_left
from quietus_core.assassins.bots.planner.search import Line
from quietus_core.assassins.bots.planner.tasks import Task
from quietus_core.assassins.state import DRASK, PATROL, STUNNED, Assassin, State

# For each aim: where the assassin is going, and what to say on getting there.
_AIMS = {
    "search": ("towards the dark room at {place}", "to look into the dark room at {place} next"),
    "bank": ("towards the control bank", "to switch on the control bank"),
    "gather": ("towards where the team will gather", "until the way to the Temple is open"),
    "wait": ("towards the teleportarium", "off the pad, so that the team can teleport together"),
    "teleport": ("towards the teleportarium's pad", "to teleport to the Temple"),
    "drask": ("towards Drask", "within striking distance of Drask"),
    "obey": ("towards {place}", "as ordered"),
}

# For each aim: what the assassin is doing on the way, and once it is there.
_PLANS = {
    "search": ("Going to search the dark room at {place}", "Searching the dark room at {place}"),
    "bank": ("Going to switch on the control bank", "Switching on the control bank"),
    "gather": ("Going to where the team will gather", "Waiting for the way to the Temple to open"),
    "wait": ("Going to the teleportarium", "Waiting by the pad for the others"),
    "teleport": ("Going to the teleportarium's pad", "Teleporting to the Temple"),
    "drask": ("Closing in on Drask", "Attacking Drask"),
}


def aim_in_words(state: State, me: Assassin, task: Task) -> str:
    there = task.next_goal >> me.at & 1
    return _PLANS[task.aim][there].format(place=_place(state, task))


def reason_for(state: State, me: Assassin, task: Task, line: Line) -> str:
    if isinstance(line.deed, Strike):
        return _for_strike(line.deed)
    if line.deed:
        return _for_ploy(line.deed)
    if line.what == "heal":
        return "Heal now: one more wound would kill." if stamina_left(me) == 1 else "Heal a wound."
    if line.then and isinstance(deed := line.then.deed, Strike):
        return f"Get into place to {deed.how} {deed.target.name}."
    if line.then and isinstance(deed := line.then.deed, Ploy):
        return f"Get into place to use {deed.title}."
    return _for_walk(state, me, task, line)


def _for_strike(strike: Strike) -> str:
    target = strike.target
    odds = f"{strike.chance:.0%} to {'kill' if strike.wounds == stamina_left(target) else 'wound'}"
    if target.id == DRASK:
        return f"Only Drask's death wins the game: {odds}."
    when = {PATROL: "before it raises the alarm", STUNNED: "before it wakes"}
    return f"Strike {target.name} {when.get(target.status, 'before it strikes')}: {odds}."


def _for_ploy(ploy: Ploy) -> str:
    tactic, targets = ploy.tactic, ploy.targets
    chief = next((each for each in targets if each.id == DRASK), None)
    whom = ""
    if targets:
        whom = (chief or targets[0]).name + (f" and {len(targets) - 1} more" if targets[1:] else "")
    if tactic.fatal and whom:
        return f"{ploy.title} can take down {whom}, which is worth a life."
    if (tactic.blow or tactic.kills) and whom:
        return f"{ploy.title} attacks {whom} and costs no action."
    if (tactic.stuns or tactic.calms) and whom:
        return f"{ploy.title} can keep {whom} from attacking this round."
    if tactic.extra_actions > 0:
        return f"{ploy.title}: one more action pays this round."
    if any(effect.disguise for effect in tactic.effects):
        return f"{ploy.title} is the safest way past the renegades this round."
    if tactic.effects:
        return f"{ploy.title} was saved for an attack like this one."
    return f"{ploy.title} pays more now than it would later."


def _place(state: State, task: Task) -> str:
    if task.aim == "search":
        return state.fortress.space.names[min(state.fortress.sites[task.errands[0].site].squares)]
    return task.duty.place or (task.duty.whom.name if task.duty.whom else "")


def _for_walk(state: State, me: Assassin, task: Task, line: Line) -> str:
    space = state.fortress.space
    place = _place(state, task)
    towards, there = (words.format(place=place) for words in _AIMS[task.aim])
    goal = task.next_goal
    end = me.at + sum(space.offsets[way] for way in line.route)
    if line.what == "look":
        return f"Go and look into the dark room at {place}."
    if line.what == "sprint":
        return f"Sprint: speed {towards} is worth more than any other action."
    if goal >> end & 1:
        return f"{'Stand there' if line.route else 'Stay here'} {there}."
    if not line.route:
        spent = not me.actions and not me.steps
        return "Nothing more pays this round." if spent else "Stay here: moving on risks too much."
    field = space.field(goal, task.ground or state.revealed)
    if field.distance(end) < field.distance(me.at):
        return f"Press on {towards} by the way that risks least."
    return "Step aside to where the renegades are least likely to strike."
