"""An enemy's attack or scheme. Each has an `enemy` and the `player` whom it is against."""

from quietus_core.champions.abilities import scopes
from quietus_core.champions.rules import damage, figures, zones
from quietus_core.champions.rules.happenings import interrupt, respond_to_all, trigger
from quietus_core.champions.rules.play import Play, procedure
from quietus_core.champions.rules.state import ENCOUNTER, Frame
from quietus_core.game import Role

ATTACK_KEYWORDS = ("overkill", "piercing", "ranged")


def activate(play: Play, enemy: str, role: Role) -> None:
    play.call("attack" if play.is_hero(role) else "scheme", enemy=enemy, player=role)


def boost_pile(frame: Frame) -> str:
    """An activation's pile of boost cards, or else the pile that waits for its enemy's next."""
    return f"boost.{frame['n'] if 'n' in frame else frame['enemy']}"


def boosted(play: Play, enemy: str) -> Frame:
    """The enemy's activation, if that has still to turn up its boost cards, or the enemy alone."""
    frame = play.nearest("attack", "scheme")
    late = (
        "strike",
        "retaliate",
        "place_threat",
        "report_threat",
        "end_activation",
        "respond_to_all",
        "",
    )
    return frame if frame.get("enemy") == enemy and frame["at"] not in late else {"enemy": enemy}


def give_boost(play: Play, frame: Frame) -> None:
    if zones.take_top(play, ENCOUNTER, boost_pile(frame)):
        play.tell("boost_dealt", "{card} gets a face-down boost card.", card=frame["enemy"])


def defenders(play: Play, frame: Frame, role: Role) -> list[str]:
    hero = [role] if play.is_hero(role) else []
    allies = play.held(role, "ally")
    ready = [card for card in (*hero, *allies) if not play.pieces[card].exhausted]
    ready = [card for card in ready if not figures.is_barred(play, card, "defend")]
    if "defender" in frame:
        return [card for card in ready if card == frame["defender"]]
    return ready


def set_defender(play: Play, frame: Frame, card: str) -> None:
    frame["defender"], frame["player"] = card, play.pieces[card].player
    play.tell("defend", "{card} defends against {target}.", card=card, target=frame["enemy"])


def _stopped(play: Play, frame: Frame) -> bool:
    absent = frame["enemy"] not in play.pieces or frame["player"] not in play.pieces
    if stopped := absent or frame.get("replaced", False):
        frame["at"] = "end_activation"
    return bool(stopped)


def _happening(frame: Frame, kind: str) -> Frame:
    attacked = [] if kind.endswith("scheme") else [frame.get("target") or frame["player"]]
    return trigger(kind, frame["enemy"], *attacked, player=frame["player"])


def _begin(play: Play, frame: Frame, status: str) -> None:
    if _stopped(play, frame):
        return
    enemy, kind = frame["enemy"], frame["do"]
    barred = any(figures.is_barred(play, enemy, act, frame["player"]) for act in (kind, "activate"))
    if barred or figures.spend_status(play, enemy, status):
        frame["at"] = ""
    else:
        interrupt(play, frame, _happening(frame, f"would_{kind}"))


def _stunned(play: Play, frame: Frame) -> None:
    _begin(play, frame, "stunned")


def _confused(play: Play, frame: Frame) -> None:
    _begin(play, frame, "confused")


def _initiate(play: Play, frame: Frame) -> None:
    if _stopped(play, frame):
        return
    kind = frame["do"]
    text = "{card} attacks {player}." if kind == "attack" else "{card} schemes."
    play.tell(kind, text, card=frame["enemy"], player=frame["player"])
    begun = {"activated": [frame["enemy"]]}
    if kind == "attack":
        begun |= {"attackers": [frame["enemy"]], "victims": [frame["player"]]}
    scopes.report(play.frame(frame.get("report", -1)), begun)
    for rider in frame.pop("riders", ()):
        scopes.resolve(play, rider)
    interrupt(play, frame, _happening(frame, kind))


def _deal_boost(play: Play, frame: Frame) -> None:
    enemy = frame["enemy"]
    if _stopped(play, frame):
        return
    if waiting := play.piles.pop(boost_pile({"enemy": enemy}), None):
        play.piles.setdefault(boost_pile(frame), []).extend(waiting)
    boosts = enemy == "villain" or figures.value(play, enemy, "villainous")
    if boosts and not frame.get("unboosted"):
        give_boost(play, frame)


def _ask_defenders(play: Play, frame: Frame) -> None:
    if _stopped(play, frame):
        return
    if answer := frame.pop("answer", None):
        _defend(play, frame, answer[0])
        return
    attacked, enemy = frame["player"], frame["enemy"]
    for role in (attacked, *(other for other in play.order() if other != attacked)):
        if role in frame.get("passed", ()) or not (options := defenders(play, frame, role)):
            continue
        bound = [c for c in options if figures.value(play, enemy, "must_defend", defender=c)]
        if must := bool(bound and role == play.pieces[enemy].player):
            options = bound
        if must and len(options) == 1:
            _defend(play, frame, options[0])
        else:
            text = "" if play.quiet else _threatening(play, frame, must)
            play.ask(frame, "defend", [role], text, options=options, least=int(must), source=enemy)
        return


def _threatening(play: Play, frame: Frame, must: bool) -> str:
    enemy, cards = frame["enemy"], len(play.piles.get(boost_pile(frame), ()))
    boost = {0: "", 1: " plus a boost card"}.get(cards, f" plus {cards} boost cards")
    power = figures.value(play, enemy, "attack") + frame.get("boost", 0)
    asked = "You must defend." if must else "Who defends?"
    return f"{play.name(enemy)} attacks {play.name(frame['player'])} for {power}{boost}. {asked}"


def _defend(play: Play, frame: Frame, card: str) -> None:
    play.pieces[card].exhausted, frame["braced"] = True, True
    set_defender(play, frame, card)
    interrupt(play, frame, _defence(frame))


def _defence(frame: Frame) -> Frame:
    facts = {"player": frame["player"], "basic": frame.get("braced", False)}
    return trigger("defend", frame["defender"], frame["enemy"], **facts)


def _turn_up_boost(play: Play, frame: Frame) -> None:
    if (last := frame.pop("boosting", "")) in play.piles["resolving"]:
        zones.discard(play, last)
    if _stopped(play, frame) or not (waiting := play.piles.get(boost_pile(frame))):
        return
    card = frame["boosting"] = waiting[0]
    zones.move(play, card, "resolving")
    amount = figures.printed(play, card, "boost") + figures.icons(play, "amplify")
    frame["boost"] = frame.get("boost", 0) + amount
    text = "The boost card is {card}: +{amount}."
    play.tell("boost", text, True, card=card, amount=amount, target=frame["enemy"])
    facts = {"player": frame["player"], f"in_{frame['do']}": True}
    happening = trigger("boost", card, frame["enemy"], **facts)
    if ("interrupt", "boost") in play.content.heard:
        play.call("boost_card", card=card, icons=amount, happening=happening)
    else:
        scopes.resolve_all(play, card, "boost", frame["player"])
    play.repeat()


def _boost_turned_up(play: Play, frame: Frame) -> None:
    interrupt(play, frame, frame["happening"])


def _boost_ability(play: Play, frame: Frame) -> None:
    if not frame.get("cancelled"):
        scopes.resolve_all(play, frame["card"], "boost", frame["happening"]["player"])


def _strike(play: Play, frame: Frame) -> None:
    if _stopped(play, frame):
        return
    enemy, defender = frame["enemy"], frame.get("defender", "")
    target = frame["target"] = defender if defender in play.pieces else frame["player"]
    power = figures.value(play, enemy, "attack") + frame.get("boost", 0)
    braced = frame.get("braced") and defender == frame["player"]
    stopped = figures.value(play, defender, "defense") if braced else 0
    keys = [(word, key) for word in ATTACK_KEYWORDS for key in (word, f"attacks {word}")]
    keys.append(("indirect", "attacks indirect"))
    own = [word for word, key in keys if figures.value(play, enemy, key)]
    frame["keywords"] = [*frame.get("keywords", ()), *own]
    amount = max(power - stopped + frame.get("more damage", 0), 0)
    text = "{card} strikes {target} for {power}" + (", less {defense} DEF." if stopped else ".")
    play.tell(
        "strike", text, card=enemy, target=target, power=power, defense=stopped, amount=amount
    )
    hit = {"source": enemy, "by": enemy, "attack": True, "keywords": frame["keywords"]}
    hit["report"] = frame["n"]
    if "indirect" in frame["keywords"]:
        scope = {"source": enemy, "by": enemy, "you": frame["player"], "hit": hit}
        scopes.resolve(play, scope | {"effects": [["indirect", ["you"], amount]]})
    else:
        play.call("damage", card=target, amount=amount, into=frame["n"], **hit)


def _retaliate(play: Play, frame: Frame) -> None:
    enemy, target = frame["enemy"], frame["target"]
    if "ranged" not in frame["keywords"]:
        damage.retaliate(play, target, enemy, frame["n"])
    undefended = "defender" not in frame
    after = [_happening(frame, "attack") | scopes.results(frame) | {"undefended": undefended}]
    if not undefended:
        unharmed = frame["defender"] not in frame.get("damaged", ())
        after.append(_defence(frame) | scopes.results(frame) | {"unharmed": unharmed})
    frame["after"] = [*after, *frame.get("after", ())]
    scopes.report(play.frame(frame.get("report", -1)), scopes.results(frame))
    for role in frame.get("also", ()):
        same = {"enemy": enemy, "boost": frame.get("boost", 0), "keywords": frame["keywords"]}
        play.call("further_attack", player=role, same=same | {"into": frame["n"]})


def _further_attack(play: Play, frame: Frame) -> None:
    """The same attack against another hero starts at the choice of a defender."""
    play.call("attack", at="ask_defenders", player=frame["player"], **frame["same"])


def _place_threat(play: Play, frame: Frame) -> None:
    if _stopped(play, frame):
        return
    amount = figures.value(play, frame["enemy"], "scheme") + frame.get("boost", 0)
    amount -= frame.get("reduced", 0)
    play.call("threat", card="main", amount=amount, report=frame["n"])


def _report_threat(play: Play, frame: Frame) -> None:
    frame["after"] = [_happening(frame, "scheme") | scopes.results(frame)]
    scopes.report(play.frame(frame.get("report", -1)), scopes.results(frame))


def _end_activation(play: Play, frame: Frame) -> None:
    for card in list(play.piles.get(boost_pile(frame), ())):
        play.tell("discard", "The boost card, {cards}, is discarded unused.", True, cards=[card])
        zones.discard(play, card)
    play.piles.pop(boost_pile(frame), None)
    scopes.end_attack(play, frame)


procedure(
    "attack",
    _stunned,
    _initiate,
    _deal_boost,
    _ask_defenders,
    _turn_up_boost,
    _strike,
    _retaliate,
    _end_activation,
    respond_to_all,
)
procedure("boost_card", _boost_turned_up, _boost_ability)
procedure("further_attack", _further_attack)
procedure(
    "scheme",
    _confused,
    _initiate,
    _deal_boost,
    _turn_up_boost,
    _place_threat,
    _report_threat,
    _end_activation,
    respond_to_all,
)
