"""Whether a condition holds."""

from collections.abc import Iterator

from quietus_core.champions.abilities import amounts, groups, scopes, targets
from quietus_core.champions.cards.face import Node
from quietus_core.champions.rules import figures
from quietus_core.champions.rules.play import Play
from quietus_core.champions.rules.state import Frame
from quietus_core.champions.text.rewriting import OUTCOMES, heads

UNKNOWN_BEFOREHAND = frozenset(
    {"none_healed", "discarded", "no_attack", "did_not_attack", "none_entered", "done", "failed"}
    | {"shows_icon", "paid_with", "paid_only", "types_paid", *OUTCOMES}
)
"""Conditions on what the ability does, or on how it is paid for."""


def holds(play: Play, scope: Frame, condition: Node) -> bool:
    def meant(target: Node) -> list[str]:
        return targets.select(play, scope, target)

    def among(target: Node, cards: list[str]) -> bool:
        found = [card for card in dict.fromkeys(cards) if targets.fits(play, scope, target, card)]
        if found and target != ["you"] and ("do" in scope or "dry" in scope):
            scopes.mention(scope, found, target[0] in targets.OF_A_GROUP)
        return bool(found)

    match condition:
        case ["not", inner]:
            return not holds(play, scope, inner)
        case ["unspoken", inner]:
            return holds(play, dict(scope), inner)
        case ["all_hold", *several]:
            return all(holds(play, scope, each) for each in several)
        case ["any_holds", *several]:
            return any(holds(play, scope, each) for each in several)
        case ["is_so", target, qualifier]:
            if (done := groups.remembered(scope, qualifier)) is not None:
                return among(target, done)
            cards = meant(target)
            found = [card for card in cards if groups.meets(play, scope, card, qualifier)]
            if target[0] == "both" or (target[0] == "each" and "nemesis_of" not in heads(target)):
                return found == cards
            return among(target, found)
        case ["busy", target, kind, basic, against]:
            return any(
                targets.fits(play, scope, target, card)
                and (
                    against == ["anything"]
                    or any(targets.fits(play, scope, against, c) for c in at)
                )
                for card, at in _activities(play, kind, basic)
            )
        case ["is_first", player]:
            return play.position.first in meant(player)
        case ["expert"]:
            return play.content.expert
        case ["in_phase", phase]:
            return bool(play.position.phase == phase)
        case ["failed"]:
            return bool(scope.get("failed"))
        case ["activation_is", kind]:
            return bool(play.nearest("attack", "scheme").get("do") == kind)
        case ["buying", group]:
            return bool(scope.get("buying")) and groups.belongs(play, scope, group, scope["buying"])
        case ["against", target]:
            return bool(scope.get("against")) and targets.fits(
                play, scope, target, scope["against"]
            )
        case ["has_played", group, span]:
            return any(groups.belongs(play, scope, group, c) for c in _played(play, scope, span))
        case ["first_played", span]:
            return _played(play, scope, span)[:1] in ([], [scope["source"]])
        case ["was_defeated" | "was_cleared" as head, target]:
            return among(target, scope.get(head.removeprefix("was_"), []))
        case ["is_named", player, name]:
            return any(play.face(role).title == name for role in meant(player))
        case ["in_form", player, form]:
            return any(play.face(role).type == form for role in meant(player))
        case ["present", target]:
            return among(["anything"], [card for card in meant(target) if card in play.pieces])
        case ["absent", target]:
            return not any(card in play.pieces for card in meant(target))
        case ["some", group]:
            return bool(groups.members(play, scope, group))
        case ["none", group]:
            return not groups.members(play, scope, group)
        case ["at_least", least, count]:
            return bool(amounts.of(play, scope, count) >= amounts.of(play, scope, least))
        case ["controls", player, target]:
            least = amounts.of(play, scope, target[2]) if target[0] == "pick" else 1
            return bool(
                sum(play.controller(card) in meant(player) for card in meant(target)) >= least
            )
        case ["has_status", target, *already, status]:
            given = scope.get(f"made {status}", ()) if already else ()
            return any(
                figures.has_status(play, c, status) and c not in given for c in meant(target)
            )
        case ["paid_with", icon]:
            return bool({icon, "wild"} & set(scope.get("paid", ())))
        case ["paid_only", icon]:
            fitting = sum(kind in (icon, "wild") for kind in scope.get("paid", ()))
            return bool(0 < scope.get("owed", 0) <= fitting)
        case ["final_step"]:
            return bool(scope.get("final"))
        case ["shows_icon", icons]:
            return bool(set(icons) & set(scope.get("icons", ())))
        case ["none_healed"]:
            return not scope.get("healed")
        case ["no_attack"]:
            return not scope.get("attackers")
        case ["did_not_attack", target]:
            return not any(targets.fits(play, scope, target, c) for c in scope.get("attackers", ()))
        case ["none_entered", noun]:
            return not any(targets.is_a(play, card, noun) for card in scope.get("entered", ()))
        case ["was_damaged", target]:
            return among(target, scope.get("damaged", []))
        case ["was_dealt", *target]:
            return among(target[0] if target else ["anything"], scope.get("dealt_to", []))
        case ["undefended", target]:
            attack = play.nearest("attack", "scheme")
            open_attack = attack.get("do") == "attack" and attack.get("defender") not in play.pieces
            return open_attack and targets.fits(play, scope, target, attack["enemy"])
        case ["defended_by", group]:
            return "defender" in scope and groups.belongs(play, scope, group, scope["defender"])
        case ["harmed_by", group]:
            return "harmer" in scope and groups.belongs(play, scope, group, scope["harmer"])
    raise ValueError(f"Unknown condition: {condition}")


def _played(play: Play, scope: Frame, span: str) -> list[str]:
    you = targets.you(play, scope)
    return [card for role, card in play.position.played.get(span, ()) if role == you]


def _activities(play: Play, kind: str, basic: bool) -> Iterator[tuple[str, list[str]]]:
    """Each character that is now attacking, thwarting or defending, and against what."""
    for frame in (each for each in play.position.stack if "at" in each):
        if frame["do"] == "attack" and kind == "defense" and "defender" in frame:
            yield frame["defender"], [frame["enemy"]]
        elif frame["do"] == kind and not basic:
            yield frame["enemy"], [frame["player"], frame.get("defender") or frame["player"]]
        elif kind in frame.get("tags", ()) and (frame.get("basic") or not basic):
            aimed = [frame["on"]] if frame.get("on") in play.pieces else []
            yield frame["by"], [*aimed, *frame.get("struck", ()), *frame.get("thwarted", ())]
