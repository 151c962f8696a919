"""Whether an ability answers a trigger, and what its words then refer to."""

from quietus_core.champions.abilities import scopes, targets
from quietus_core.champions.cards.face import Node
from quietus_core.champions.rules.play import Play
from quietus_core.champions.rules.state import Frame
from quietus_core.champions.text.rewriting import heads
from quietus_core.game import Role


def answering(play: Play, card: str, number: int, role: Role, happening: Frame) -> Frame | None:
    """The scope of an ability in answer to a trigger. A forced ability is given no `role`."""
    for kind, subject, wanted, flag in play.face(card).abilities[number].trigger:
        if kind != happening["kind"] or not _is_so(play, flag, happening):
            continue
        bound = play.holder(card) if play.face(card).type != "minion" else ""
        you = role or bound or _addressee(play, [subject, wanted], happening)
        scope = scopes.new(play, card, number, you)
        if not targets.fits(play, scope, subject, happening["subject"]):
            continue
        objects = _objects(play, scope, wanted, flag, happening)
        if not objects and wanted != ["anything"]:
            continue
        subjects = [happening["subject"]]
        indefinite = subject[0] in targets.OF_A_GROUP and wanted[0] not in targets.OF_A_GROUP
        that = [objects, subjects] if indefinite else [subjects, objects]
        it = [subjects, objects] if subject[0] in ("you", "anything") else [objects, subjects]
        scope["trigger"], scope["that"] = happening, [cards for cards in that if cards]
        scope["it"] += [cards for cards in it if cards]
        if "paid" in happening and card in (*subjects, *objects):
            scope["paid"] = happening["paid"]
        if kind in ("attack", "thwart", "scheme", "defend"):
            scope |= scopes.results(happening)
        return scope
    return None


def _is_so(play: Play, flag: str, happening: Frame) -> bool:
    if flag.endswith(" or more"):
        amount = (play.frame(happening.get("frame", -1)) or happening)["amount"]
        return bool(amount >= int(flag.split()[0]))
    return flag in ("", "struck") or bool(happening.get(flag))


def _addressee(play: Play, parts: list[Node], happening: Frame) -> Role:
    """On an encounter card, a trigger about "you" is about whichever player it happened to."""
    player = happening.get("player", "")
    activation = happening["kind"] in ("attack", "scheme") and not play.controller(
        happening["subject"]
    )
    return player if player and (activation or "you" in heads(parts)) else play.addressee()


def _objects(play: Play, scope: Frame, wanted: Node, flag: str, happening: Frame) -> list[str]:
    kind, outcome = happening["kind"], flag in ("damaged", "defeated", "cleared")
    cards = happening[flag] if outcome else happening["objects"]
    if kind in ("scheme", "would_scheme", "reveal") and wanted != ["anything"]:
        cards = [happening["player"]]
    if wanted == ["you"] and flag in ("", "undefended") and kind == "attack":
        # An enemy attacks you even if your ally defends.
        return list(cards) if happening["player"] == scope["you"] else []
    return [card for card in dict.fromkeys(cards) if targets.fits(play, scope, wanted, card)]
