"""The answer to the question `threats`, as data and in words."""

from collections import Counter
from collections.abc import Iterable, Iterator

from quietus_core.assassins.board.notation import parse_square
from quietus_core.assassins.forecast.threats.patrol_routes import patrol_squares
from quietus_core.assassins.forecast.threats.samples import Sums, sample
from quietus_core.assassins.forecast.wording import Line
from quietus_core.assassins.rules.chaos_phase.steps import cards_due
from quietus_core.assassins.rules.play import illegal
from quietus_core.assassins.state import ALERT, Assassin, Figure, State
from quietus_core.assassins.views.narration import counted
from quietus_core.game import View


def threats_of(state: State) -> View:
    """What may happen if every activation ends now. It is the same for the same position."""
    if state.ending:
        raise illegal("The game is over.")
    sums, cards = sample(state), _cards_to_come(state)
    walks = patrol_squares(state, _fastest_pace(state))
    report: View = {
        "samples": sums.trials,
        "note": f"Chances are estimates, from {counted(sums.trials, 'trial')} of the Chaos phase: "
        "something rare may be missed.",
        "lost": _chance(sums.lost, sums),
        "draws": 0 if state.chaos else cards_due(state),
        "patrols": [_patrol(state, state.renegades[name], *walks[name], sums) for name in walks],
        "hunters": [
            _hunter(state, each, sums)
            for each in state.renegades.values()
            if sums.stops.get(each.id) or _is_to_hunt(state, each)
        ],
        "assassins": [_assassin(each, sums) for each in state.assassins.values()],
        "decks": {
            "events": [
                {"card": name, "title": card.title, "text": card.text, "count": count}
                for name, count in cards.items()
                for card in [state.fortress.cards[name]]
            ],
            "refilled": state.script is None and not state.deck,
            "rooms": [
                {"card": number, "name": state.fortress.room_names[number]}
                for number in sorted(state.room_deck)
            ],
        },
    }
    return report | {
        "lines": [{"tone": tone, "text": text} for tone, text in _lines(state, report)]
    }


def _cards_to_come(state: State) -> dict[str, int]:
    if state.script is not None:
        return dict(sorted(Counter(state.script).items()))
    return state.deck or state.fortress.full_deck


def _fastest_pace(state: State) -> int:
    """The deck may be refilled within the phase, so every card of the mission counts."""
    names = state.fortress.full_deck if state.script is None else state.script
    steps = (step for name in names for step in state.fortress.cards[name].steps)
    return max((step.count for step in steps if step.do == "hurry"), default=0)


def _is_to_hunt(state: State, renegade: Figure) -> bool:
    chaos = state.chaos
    done = chaos and chaos.step == "hunters" and renegade.id not in chaos.left
    return renegade.status == ALERT and not done


def _patrol(state: State, guard: Figure, near: set[str], far: set[str], sums: Sums) -> View:
    alert = _chance(sums.alerts[guard.id], sums)
    fate = f": {_percent(alert)} to go on alert" if alert else ""
    return {
        "id": guard.id,
        "board": state.fortress.space.board_of(guard.at),
        "squares": _in_order(near),
        "farther": _in_order((far | sums.walked[guard.id]) - near),
        "alert": alert,
        "text": f"{guard.name} {'patrols' if near else 'stands still'}{fate}.",
    }


def _hunter(state: State, hunter: Figure, sums: Sums) -> View:
    # In the trials that left it unmoved, a hunter on alert now would have done as in the others.
    moved = sums.trials - sums.unmoved[hunter.id] * (hunter.status == ALERT)
    targets: list[View] = [
        {
            "id": name,
            "chance": _chance(count * sums.trials / moved, sums),
            "attack": _chance(sums.attacks[hunter.id, name], sums),
        }
        for (who, name), count in sums.quarries.most_common()
        if who == hunter.id
    ]
    aims = [
        state.assassins[each["id"]].name
        + (f" ({_percent(each['attack'])} to attack)" if each["attack"] else " (out of reach)")
        for each in targets
    ]
    verb = "goes for" if hunter.status == ALERT else "may go for"
    deed = f"{verb} {' or '.join(aims)}" if aims else "has nobody to hunt"
    return {
        "id": hunter.id,
        "board": state.fortress.space.board_of(hunter.at),
        "targets": targets,
        "squares": _in_order(sums.stops[hunter.id]),
        "text": f"{hunter.name} {deed}.",
    }


def _assassin(assassin: Assassin, sums: Sums) -> View:
    death = _chance(sums.deaths[assassin.id], sums)
    wound = max(_chance(sums.wounds[assassin.id], sums), death)
    stun = _chance(sums.stuns[assassin.id], sums)
    perils = {"be wounded": wound if wound > death else 0, "die": death, "be stunned": stun}
    told = ", ".join(f"{_percent(chance)} to {fate}" for fate, chance in perils.items() if chance)
    text = f"{assassin.name}: {told or 'no harm foreseen'}."
    return {"id": assassin.id, "wound": wound, "death": death, "stun": stun, "text": text}


def _lines(state: State, report: View) -> Iterator[Line]:
    """Gravest first, since a phone shows only a few."""
    if report["lost"]:
        yield "attacked", f"{_percent(report['lost'])} that the game is lost."
    team = sorted(report["assassins"], key=lambda each: (-each["death"], -each["wound"]))
    yield from (("attacked", each["text"]) for each in team if each["wound"])
    for each in report["hunters"]:
        if any(target["attack"] for target in each["targets"]):
            yield "attacked", each["text"]
    yield from (("spotted", each["text"]) for each in report["patrols"] if each["alert"])
    unhurt = [each for each in team if not each["wound"]]
    yield from (("plain", each["text"]) for each in unhurt if each["stun"])
    if safe := [state.assassins[each["id"]].name for each in unhurt if not each["stun"]]:
        yield "safe", f"{', '.join(safe)}: no harm foreseen."
    if report["draws"]:
        yield "plain", f"At least {counted(report['draws'], 'event card')} will be drawn."


def _chance(total: float, sums: Sums) -> float:
    """To two places, but what happened at all is never 0."""
    return min(max(round(total / sums.trials, 2), 0.01), 1.0) if total else 0.0


def _percent(chance: float) -> str:
    return f"{chance:.0%}"


def _in_order(squares: Iterable[str]) -> list[str]:
    return sorted(squares, key=parse_square)
