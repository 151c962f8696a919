"""Checks a command against the open decision, and carries it out."""

from collections.abc import Callable

from quietus_core.champions.abilities import scopes
from quietus_core.champions.by_hand import command as manual
from quietus_core.champions.rules import entering, figures, naming, payment, playing, uses, zones
from quietus_core.champions.rules.naming import Command
from quietus_core.champions.rules.play import Play, illegal, listed
from quietus_core.champions.rules.state import Question
from quietus_core.game import Refused, Role

VERBS = {
    "turn": ("play", "use", "attack", "thwart", "recover", "form", "end"),
    "window": ("play", "use", "pass"),
    "defend": ("defend", "pass"),
    "mulligan": ("mulligan",),
    "discard": ("discard",),
    "cards": ("choose",),
    "option": ("choose",),
    "by_hand": ("done", "pass"),
    "look": ("done",),
}
"""The commands that answer each kind of question."""


def is_private(play: Play, question: Question) -> bool:
    """With closed hands, being asked in a window tells what a player holds."""
    return play.content.closed and question.kind == "window"


def has_say(play: Play, role: Role, verb: str) -> bool:
    question = play.position.question
    if question is None or role in question.roles:
        return question is not None
    playing = role in play.content.roles and role in play.pieces
    return playing and question.kind == "turn" and verb in ("play", "use")


def why_not_asked(play: Play, role: Role, verb: str) -> str:
    """Why a player has no say now, or nothing."""
    question = play.position.question
    if has_say(play, role, verb):
        return ""
    if question is None:
        return "The game is over."
    if role not in play.order():
        return "You are out of the game."
    if is_private(play, question):
        return "The game is waiting for another player."
    names = listed([play.name(each) for each in question.roles])
    if question.kind == "turn":
        return f"It is {names}'s turn; you may only use Actions."
    return f"The game is waiting for {names}."


def carry_out(play: Play, role: Role, text: str) -> None:
    """Raises `Refused` before it changes anything."""
    command, question = naming.read(text), play.position.question
    if question and role in play.order() and command.verb in ("mute", "unmute"):
        _mute(play, role, command, question)
        return
    if question and role in play.content.roles and command.verb == "manual":
        manual.carry_out(play, role, command)
        return
    if question is None or (why := why_not_asked(play, role, command.verb)):
        raise Refused(
            "not_your_turn" if question else "illegal", why if question else "The game is over."
        )
    if command.verb not in VERBS[question.kind]:
        verbs = listed(list(VERBS[question.kind]), "or")
        raise illegal(f"{question.text[:400] or 'It is your turn.'} Answer with {verbs}.")
    frame = play.position.stack[-1]
    _COMMANDS[command.verb](play, role, command, question)
    frame["answered"] = frame.get("answered", 0) + 1
    play.position.question = None


def _play(play: Play, role: Role, command: Command, question: Question) -> None:
    uses.play_or_use(play, role, command)


def _basic_power(play: Play, role: Role, command: Command, question: Question) -> None:
    power = command.verb
    command.only(f"{power} {'ENEMY' if power == 'attack' else 'SCHEME'} [with ALLY]", 0, 1, "with")
    own = [role, *play.held(role, "ally")]
    if not (named := naming.matching(play, role, command.clause("with") or "hero", own)):
        raise illegal(f"{naming.quoted(command.clause('with'))} is not an ally of yours.")
    card = min(named, key=lambda each: bool(playing.why_powerless(play, each, power)))
    if why := playing.why_powerless(play, card, power):
        raise illegal(why)
    if not command.words and not figures.has_status(play, card, scopes.REPLACED_BY[power]):
        raise illegal(
            f"Say what to {power}, as in: {power} {'villain' if power == 'attack' else 'main'}"
        )
    word = command.words[0] if command.words else "villain"
    if not (named := naming.matching(play, role, word, play.pieces)):
        raise illegal(f"{naming.quoted(word)} is not in play.")
    target = min(named, key=lambda each: bool(playing.why_not_target(play, card, power, each)))
    if why := playing.why_not_target(play, card, power, target):
        raise illegal(why)
    playing.use_power(play, card, power, target)


def _recover(play: Play, role: Role, command: Command, question: Question) -> None:
    command.only("recover", 0, 0)
    if why := playing.why_powerless(play, role, "recover"):
        raise illegal(why)
    playing.recover(play, role)


def _form(play: Play, role: Role, command: Command, question: Question) -> None:
    command.only("form", 0, 0)
    player = play.position.players[role]
    if player.flipped:
        raise illegal("You have already changed form this round.")
    if why := entering.why_not_flip(play, role):
        raise illegal(why)
    player.flipped = True
    entering.flip(play, role)


def _end(play: Play, role: Role, command: Command, question: Question) -> None:
    command.only("end", 0, 0)
    play.position.stack[-1]["ended"] = True
    play.tell("end", "{player} ends the turn.", player=role)


def _pass(play: Play, role: Role, command: Command, question: Question) -> None:
    if command.words not in ([], ["phase"]) or command.clauses:
        raise illegal("Write it as: pass, or: pass phase")
    if question.kind == "defend" and question.least:
        raise illegal("You must defend against this attack.")
    if question.kind == "by_hand":
        command.only("pass", 0, 0)
    play.position.players[role].passing |= bool(command.words)
    scopes.remember(play.position.stack[-1], "passed", [role])


def _done(play: Play, role: Role, command: Command, question: Question) -> None:
    command.only("done", 0, 0)
    play.position.stack[-1]["answer"] = [role]


def _defend(play: Play, role: Role, command: Command, question: Question) -> None:
    command.only("defend CARD", 1, 1)
    what = "a character of yours that can defend now"
    play.position.stack[-1]["answer"] = naming.each_of(
        play, role, command.words, question.options, what
    )


def least_to_discard(play: Play, role: Role) -> int:
    return max(len(play.pile(role, "hand")) - figures.value(play, role, "hand_size"), 0)


def _discard(play: Play, role: Role, command: Command, question: Question) -> None:
    hand = play.pile(role, "hand")
    command.only(f"{command.verb} [CARD…]", 0, 200)
    cards = naming.each_of(play, role, command.words, hand, "in your hand")
    if command.verb == "discard" and len(cards) < (least := least_to_discard(play, role)):
        raise illegal(f"Discard at least {least}, to come down to your hand size.")
    scopes.remember(play.position.stack[-1], "passed", [role])
    text = "{player} discards {cards}." if cards else "{player} keeps their hand."
    play.tell("discard", text, player=role, cards=cards)
    for card in cards:
        zones.discard(play, card)
    if command.verb == "mulligan":
        zones.draw(play, role, figures.value(play, role, "hand_size") - len(hand))


def _choose(play: Play, role: Role, command: Command, question: Question) -> None:
    least, most = question.least, question.most
    command.only("choose THING… [pay SOURCE…]", 0, 200, "pay")
    if not least <= len(command.words) <= most:
        raise illegal(f"Choose {least}." if least == most else f"Choose from {least} to {most}.")
    if question.kind == "option":
        by_label = dict(zip(map(str.lower, question.labels), question.options, strict=True))
        picked = [by_label.get(command.words[0], command.words[0])]
        if picked[0] not in question.options:
            raise illegal(f"Choose {listed(question.options, 'or')}.")
    else:
        what = "among the cards that you can choose"
        picked = naming.each_of(play, role, command.words, question.options, what, question.repeats)
        if question.distinct and len({play.name(card) for card in picked}) < len(picked):
            raise illegal("The cards must have different names.")
    price = [kind for each in picked for kind in question.prices.get(each, ())]
    words = command.clauses.get("pay", [])
    if words and not price:
        raise illegal("That costs nothing.")
    offered = sources_for(play, role, question, picked[0]) if price else []
    payment.spend(play, role, uses.checked_payment(play, role, words, offered, price))
    play.position.stack[-1]["answer"] = picked
    if price and question.kind == "cards":
        play.position.stack[-1]["prepaid"] = True


def sources_for(play: Play, role: Role, question: Question, picked: str) -> list[payment.Source]:
    return payment.sources(play, role, picked if question.kind == "cards" else "")


def _mute(play: Play, role: Role, command: Command, question: Question) -> None:
    """A muted card opens no window by itself, but can be used in one that another card opens."""
    command.only(f"{command.verb} CARD", 1, 1)
    own = [card for card, owner in play.content.owners.items() if owner == role]
    named = naming.matching(play, role, command.words[0], [*play.pieces, *own])
    faces = [play.face(card) for card in named]
    if named[:1] == [role]:
        faces.append(play.content.faces[faces[0].back])
    codes = {f.code for f in faces if any(each.trigger and not each.forced for each in f.abilities)}
    if not codes:
        raise illegal(f"{naming.quoted(command.words[0])} is not a card that asks you anything.")
    player = play.position.players[role]
    muted = {*player.muted, *codes} if command.verb == "mute" else set(player.muted) - codes
    player.muted = sorted(muted)
    if question.kind == "window" and role in question.roles:
        play.position.question = None


_COMMANDS: dict[str, Callable[[Play, Role, Command, Question], None]] = {
    "play": _play,
    "use": _play,
    "attack": _basic_power,
    "thwart": _basic_power,
    "recover": _recover,
    "form": _form,
    "end": _end,
    "pass": _pass,
    "done": _done,
    "defend": _defend,
    "mulligan": _discard,
    "discard": _discard,
    "choose": _choose,
}
