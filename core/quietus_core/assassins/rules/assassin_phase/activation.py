"""Who may act, and which actions an assassin has left."""

from quietus_core.assassins.state import ACTING, DONE, STUNNED, WAITING, Assassin, State
from quietus_core.game import Refused


def active_assassin(state: State) -> Assassin | None:
    """The one whom the others must wait for. With overlapping activations there is none."""
    if not state.together:
        for assassin in state.assassins.values():
            if assassin.activation == ACTING:
                return assassin
    return None


def all_done(state: State, but: Assassin | None = None) -> bool:
    for assassin in state.assassins.values():
        if assassin.activation != DONE and assassin is not but:
            return False
    return True


def waiting(state: State) -> list[str]:
    if state.ending:
        return []
    if state.chaos:
        return list(state.assassins)
    if active := active_assassin(state):
        return [active.id]
    return [each.id for each in state.assassins.values() if each.activation in (WAITING, ACTING)]


def check_awake(assassin: Assassin) -> None:
    if assassin.status == STUNNED:
        raise Refused("not_your_turn", f"{assassin.name} is stunned for this round.")


def check_turn(state: State, assassin: Assassin) -> None:
    """Refuse unless the assassin may give a command that is part of an activation."""
    check_awake(assassin)
    if assassin.activation == DONE:
        raise Refused("not_your_turn", f"{assassin.name} has finished for this round.")
    if (active := active_assassin(state)) and active is not assassin:
        raise Refused(
            "not_your_turn", f"{active.name} is acting; until then the others can only use tactics."
        )


def action_barred(assassin: Assassin, action: str) -> str:
    """Why the assassin cannot take that action now, or nothing if it can."""
    if not assassin.actions:
        return f"{assassin.name} has no action left."
    if action in assassin.taken and not assassin.kind.traits.repeats_actions:
        return f"{assassin.name} has already taken the {action.title()} action this round."
    return ""


def take_action(assassin: Assassin, action: str) -> None:
    assassin.actions -= 1
    assassin.taken += (action,)
