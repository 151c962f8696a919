"""Why the bot would make a move, in words for a player who asked for a hint."""

from collections.abc import Iterator

from quietus_core.champions.rules import figures
from quietus_core.champions.rules.play import Play, listed
from quietus_core.game import Role


def for_turn(play: Play, after: Play | None, role: Role, command: str, wins: bool) -> str:
    if wins:
        now = after and after.position.ending
        return "This wins the game." if now else "You may defeat the villain this turn: start here."
    if command == "end":
        return "Nothing else that you can do this turn is worth its cost."
    if command != "form":
        return _told(play, after, role) or "This prepares for what you do next."
    if not play.is_hero(role):
        return "As a hero you can fight, and the villain will attack instead of scheming."
    if play.pieces[role].damage >= figures.remaining(play, role) / 2:
        health = _counted(figures.remaining(play, role), "hit point")
        return f"You have {health} left. As an alter-ego you are not attacked, and can recover."
    return "The main scheme has room, and as an alter-ego you are not attacked."


def for_answer(play: Play, after: Play | None, role: Role, command: str) -> str:
    question, (verb, *words) = play.position.question, command.split()
    if question and question.kind == "defend":
        attacked = play.nearest("attack").get("player", role)
        whom = "you" if attacked == role else play.name(attacked)
        if verb == "pass":
            return f"Defending would cost you more than it is likely to save {whom}."
        if words[0] != role:
            return f"{play.name(words[0])} can take the whole attack, which spares {whom}."
        stops = f"Your DEF stops {figures.value(play, role, 'defense')} damage"
        spares = "" if attacked == role else f" and spares {whom}"
        return f"{stops}{spares}, which is worth being exhausted."
    if verb == "pass":
        return "What you could use here is worth more if you keep it."
    if told := _told(play, after, role):
        return told
    if question and question.kind == "window":
        return f"{play.name(words[0])} is likely to gain or save you more than it costs."
    return "Of these answers, this is likely to leave you best off."


def for_discards(play: Play, cards: list[str]) -> str:
    if not cards:
        return "Your cards are as good as those that you are likely to draw."
    names = listed(list(dict.fromkeys(map(play.name, cards))))
    return f"Of your cards, {names} would give you least for the cost."


def _counted(count: int, noun: str) -> str:
    return f"{count} {noun}{'' if count == 1 else 's'}"


def _told(play: Play, after: Play | None, role: Role) -> str:
    deeds = list(_deeds(play, after, role))[:3] if after else []
    return f"This should {listed(deeds)}." if deeds else ""


def _deeds(play: Play, after: Play, role: Role) -> Iterator[str]:
    """The good that was done. It names no card that was only imagined."""
    for card in play.pile(role, "hand"):
        if card in after.pieces:
            yield f"put {play.name(card)} to work for the rounds to come"
    for card, was in play.pieces.items():
        name, now, friend = play.name(card), after.pieces.get(card), bool(play.controller(card))
        if now is None or now.face != was.face:
            if not friend and card != "main":
                yield "defeat this stage of the villain" if now else f"get rid of {name}"
            continue
        if now.damage > was.damage and not friend:
            left = figures.remaining(after, card)
            yield f"deal {now.damage - was.damage} damage to {name} ({left} left)"
        if now.damage < was.damage and friend:
            yield f"heal {was.damage - now.damage} damage from {name}"
        if now.threat < was.threat:
            yield f"take {was.threat - now.threat} threat off {name}"
        for status in dict.fromkeys([*was.status, *now.status]):
            good = (status == "tough") == friend
            if good and status not in was.status:
                yield f"leave {name} {status}"
            elif not good and status not in now.status:
                yield f"clear the {status} status from {name}"
        if was.exhausted and not now.exhausted and friend:
            yield f"ready {name}"
    if drawn := len(set(after.pile(role, "hand")) - set(play.pile(role, "hand"))):
        yield f"get you {_counted(drawn, 'card')}"
