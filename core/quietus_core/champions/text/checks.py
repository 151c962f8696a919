"""Refuses what the grammar can read but the rules could not carry out as it is written."""

from quietus_core.champions.cards import face as types
from quietus_core.champions.cards.face import Ability, Node
from quietus_core.champions.text.ordering import ACTIVATIONS
from quietus_core.champions.text.rewriting import (
    COUNTED,
    IDENTITY_NOUNS,
    Unread,
    heads,
    steps_of,
    walk,
)

_MOMENTS = {"phase_begins", "phase_ends", "turn_begins", "turn_ends"}
_COMING = {"would_thwart"}
_COMING |= {"would_attack", "would_scheme", "would_deal", "would_defeat", "would_threat"}
_EITHER = {"attack", "thwart", "scheme", "damage", "reveal", "defeated", "defend", "play"}
_EITHER |= {"recover", "spent", "leave", *_MOMENTS}
_TRIGGERS = {
    "interrupt": _EITHER | _COMING | {"would_complete", "boost"},
    "response": _EITHER
    | {"defeats", "enter", "engage", "flip", "threat", "step_one", "cleared"}
    | {"status_lost", "status_gained"},
}
_HARM = {"would_deal", "damage"}
_INTERRUPTING = {
    "prevent_damage": _HARM | {"attack", "defend"},
    "absorb": _HARM,
    "prevent_threat": {"would_threat"},
    "reduce_threat": {"scheme", "would_threat"},
    "pending": _HARM | {"would_threat"},
    "cancel_revealed": {"reveal"},
    "cancel_card": {"reveal"},
    "cancel_attack": {"would_attack", "attack", "would_scheme", "scheme"},
    "cancel_icons": {"boost"},
    "cancel_boost": {"boost"},
    "also_attack": {"attack"},
    "more_damage": {"attack", "play"},
    "more_removed": {"thwart", "play"},
    "replace": _COMING
    | {"attack", "thwart", "scheme", "damage", "reveal", "defeated", "would_complete"},
}
"""The pieces that change a trigger, and the triggers that each can change."""

_PAYMENTS = {"spend", "spend_x", "pay_for"}
_GENERATING = {"generate", "generate_printed"}
_OF_AN_ATTACK = {"attack_gains", "boost", "no_boost", "more_boost"}
_ENDINGS = {"flip_card", "lose", "win", "discard", "remove", "defeat"}
_WITH_OUTCOMES = {"damage", "remove_threat", "defeat", *ACTIVATIONS}
_POWERS = {"attack", "thwart", "defend", "recover"}
_ONLY_IN_ABILITIES = {"x", "that", "it", "them", "chosen", "attacked", "attacker", "random"}
_ONLY_IN_ABILITIES |= {"used", "done", "discarded", "failed", "defeater", "that_much", "paid_with"}
_ONLY_IN_ABILITIES |= {"paid_only", "types_paid"}

_FIGHTERS = {"card", "character", "enemy", "minion", "villain", "ally"} | IDENTITY_NOUNS
_FOES = {"card", "enemy", "minion", "villain"}
_NOUNS = dict.fromkeys(("status", "cure", "set_health"), _FIGHTERS)
_NOUNS |= dict.fromkeys((*ACTIVATIONS, "boost", "keep_boost", "no_boost", "engage"), _FOES)
_NOUNS |= {"flip_card": {"card", "villain", "environment", "attachment", "upgrade", "support"}}
"""What the target of an effect can be, for effects that others would pass through unchanged."""

_PLACES = {"in", "in_victory", "discarded", "seen", "tucked", "done", "elsewhere", "anywhere"}
_NEVER_IN_PLAY = {"card", "event", "resource", "treachery"}
_WHERE_IN_PLAY = {"in_play", "controlled_by", "attached_to", "engaged_with", "held_by", "titled"}
_TAKING = {"discard", "to_hand", "shuffle_in", "to_deck", "remove", "tuck", "choose", "set_aside"}

_KINDS = {
    "treachery": {"revealed", "boost"},
    "resource": {"spent"},
    "event": {"action", "interrupt", "response", "spent"},
}
_TYPES = {
    "revealed": types.ENCOUNTER_TYPES,
    "boost": types.ENCOUNTER_DECK_TYPES,
    "setup": types.IDENTITIES | {"main_scheme", "villain"},
    "completed": {"main_scheme"},
    "spent": types.DECK_TYPES,
    "left": types.DECK_TYPES | types.ENCOUNTER_DECK_TYPES,
    "unattached": {"attachment"},
    "defeated": types.CHARACTERS | types.SIDE_SCHEMES,
}
"""The types of card on which the rules look for each kind of ability."""

_OUT_OF_PLAY = {"cost", "doubled", "surge", "incite", "peril", "cannot be cancelled"}


def check_ability(ability: Ability) -> None:
    _check_trigger(ability)
    _check_resources(ability)
    used = heads([ability.effect, ability.costs])
    if "more_damage" in used and ability.kind != "interrupt":
        raise Unread("its additional damage follows no damage")
    kinds = {pattern[0] for pattern in ability.trigger}
    for piece in used & _INTERRUPTING.keys():
        if ability.kind != "interrupt" or not kinds <= _INTERRUPTING[piece]:
            raise Unread("it prevents, cancels or replaces something that it does not interrupt")
    if "x_is" in used:
        raise Unread("it says what X is and does nothing with it")
    if "search" in heads(ability.costs):
        raise Unread("a search cannot be a cost")
    picked = [tuple(node[1][1]) for node in walk(ability.costs) if node[0] == "pick"]
    if "that" in used and len(set(picked)) < len(picked):
        raise Unread("it does not say which of the cards in its cost it means")
    if "chosen" in used and "note_power" not in used:
        raise Unread("no power was chosen")
    if "ignoring" in used:
        raise Unread("only the ability's own attack or thwart can ignore something")
    if "defeater" in used and ability.kind != "defeated" and kinds != {"defeated"}:
        raise Unread("nobody has defeated the card when this resolves")
    if ability.kind == "watch" and ability.effect[0] not in _ENDINGS:
        raise Unread("with no label, it would happen again and again")
    if ability.limit == "instance" and not kinds:
        raise Unread("with no trigger, there is nothing for its maximum to count")
    if "in_its_place" in used and (ability.kind, kinds) != ("interrupt", {"defeated"}):
        raise Unread("nothing is about to be discarded")
    _check_outcomes(ability, kinds, used)
    _check_moments(ability, kinds)
    for node in walk([ability.effect, ability.costs]):
        _check_targets(node)


def _check_outcomes(ability: Ability, kinds: set[str], used: set[str]) -> None:
    """A response knows how an attack or a thwart went only if it answers that, or makes it."""
    asks = used & {"was_defeated", "was_cleared", "was_dealt", "was_damaged"}
    known = kinds <= {"attack", "thwart", "scheme", "defend"} or used & _WITH_OUTCOMES
    if ability.kind == "response" and asks and not known:
        raise Unread("it asks about an attack or a thwart that it does not answer")


def _check_trigger(ability: Ability) -> None:
    kinds, flags = ({pattern[at] for pattern in ability.trigger} for at in (0, 3))
    if bool(kinds) != (ability.kind in _TRIGGERS):
        raise Unread("an interrupt or a response needs a trigger, and nothing else has one")
    if not kinds <= _TRIGGERS.get(ability.kind, set()):
        raise Unread(f"its trigger cannot be answered by this kind of ability ({ability.kind})")
    outcomes = {"defeated", "damaged", "undefended", "unharmed", "cleared"}
    if ability.kind == "interrupt" and flags & outcomes:
        raise Unread("an interrupt cannot know how the attack will end")


def _check_resources(ability: Ability) -> None:
    first = heads(steps_of(ability.effect)[:1])
    generates = bool(heads(ability.effect) & _GENERATING)
    if (ability.kind == "resource") != generates or (generates and not first & _GENERATING):
        raise Unread("a Resource ability generates resources, and nothing else does")
    if generates and (first & {"options", "may", "pick", "as_player", "same", "different"}):
        raise Unread("what a Resource ability generates must be known before it is used")
    if heads([ability.costs, steps_of(ability.effect)[1:]]) & _GENERATING:
        raise Unread("generating resources is no cost")
    if (ability.forced or ability.kind == "resource") and heads(ability.costs) & _PAYMENTS:
        raise Unread("this kind of ability cannot have that cost")
    options = [node for node in walk(ability.effect) if node[0] == "option"]
    lists = [ability.costs, *(option[2] for option in options)]
    priced = sum(cost[0] in _PAYMENTS for cost in ability.costs)
    priced += sum(cost[0] == "spend" for costs in lists[1:] for cost in costs)
    if sum(node[0] in _PAYMENTS for node in walk([ability.effect, ability.costs])) > priced:
        raise Unread("resources are spent only as a cost, or as an option")


def _check_moments(ability: Ability, kinds: set[str]) -> None:
    """ "This attack" and "this use" need one to be under way."""
    interrupts = ability.kind == "interrupt"
    under_way = interrupts or ability.kind == "boost" or "attack" in ability.tags
    riders = [id(n) for node in walk(ability.effect) if node[0] in ACTIVATIONS for n in walk(node)]
    for node in walk(ability.effect):
        moment = node[3] if node[0] == "lasting" else node[1] if node[0] == "later" else ""
        if (node[0] in _OF_AN_ATTACK or moment == "attack") and not (
            under_way or id(node) in riders
        ):
            raise Unread("it speaks of an attack or activation that is not under way")
        uses = moment == "use" or node[0] == "used"
        if uses and (node[0] == "later" or not (interrupts and kinds <= _POWERS)):
            raise Unread("it speaks of the use of a power that it does not interrupt")


def _nouns(target: Node) -> set[str]:
    match target:
        case [_, ["group", nouns, _], *_]:
            return set(nouns)
        case ["that" | "attacked" | "attacker" | "defender", noun] | ["named", _, noun]:
            return {noun}
        case ["you" | "hero_of" | "alter_ego_of" | "first_player" | "defeater", *_]:
            return {"player"}
        case ["main"]:
            return {"main_scheme"}
    return set()


def _check_targets(node: Node) -> None:
    head, target = node[0], node[1] if len(node) > 1 and isinstance(node[1], list) else []
    if head in _NOUNS and not _nouns(target) <= _NOUNS[head]:
        raise Unread("its effect cannot apply to that kind of card")
    aimed = head in COUNTED and target and target[0] not in ("actor", "you", "it")
    if aimed and ["measured", ["it"]] in [each[:2] for each in walk(node[2])]:
        raise Unread("it does not say whose figure “its” means")
    if head in ACTIVATIONS and not _nouns(node[2]) <= IDENTITY_NOUNS:
        raise Unread("an enemy can be set only against a player")
    if head == "with_chosen" and node[2][0] in ACTIVATIONS and not _nouns(target) <= IDENTITY_NOUNS:
        raise Unread("an enemy can be set only against a player")
    if head in ACTIVATIONS and node[2][:1] in (["it"], ["named"], ["this"], ["host"]):
        raise Unread("an enemy can be set only against a player")
    if target[1:] and isinstance(target[1], list) and target[1][:1] == ["group"]:
        said = {qualifier[0] for qualifier in target[1][2]}
        vague = _nouns(target) <= _NEVER_IN_PLAY and not said & _WHERE_IN_PLAY
        if (
            head in ("put_into_play", "reveal") or (head in _TAKING and vague)
        ) and not said & _PLACES:
            raise Unread("it does not say where the card is")


def check_statement(statement: Node, card_type: str) -> None:
    used = heads(statement)
    if "at_random" in used:
        raise Unread("it does not say how many cards are taken at random")
    if statement[0] != "ability" and used & _ONLY_IN_ABILITIES:
        raise Unread("it refers to something that only an ability could have chosen or counted")
    if statement[0] == "ability" and "grantee" in used:
        raise Unread("only a constant ability has a bonus while something is under way")
    if "himself" in used:
        raise Unread("it does not say whose figure “his” or “her” means")
    if "turn_over" in used and card_type != "main_scheme":
        raise Unread("only a main scheme turns to its B side")
    if ["accelerate", ["this"]] in [n[:2] for n in walk(statement)] and card_type != "main_scheme":
        raise Unread("only the main scheme holds acceleration tokens")
    words = {part for node in walk(statement) for part in node[1:] if isinstance(part, str)}
    if card_type in types.PLAYER_TYPES and {"indirect", "attacks indirect"} & (
        words | used - {"indirect"}
    ):
        raise Unread("only an enemy's attack can deal indirect damage")
    if statement[0] == "grant":
        _check_grant(statement, card_type)
    for node in walk(statement):
        if node[0] in ("starts_with", "surge", "more_boost") and isinstance(node[1], list):
            if node[1][0] not in ("this", "it", "per_player"):
                raise Unread("a card can say this only of itself")
        elif node[0] == "both" and heads(node) & {"pick", "random"}:
            raise Unread("it picks one of two targets that are joined by “and”")


def _check_grant(grant: Node, card_type: str) -> None:
    _, target, key, _ = grant
    if card_type in _KINDS and (target != ["this"] or key not in _OUT_OF_PLAY):
        raise Unread("a card that is never in play has no such constant ability")
    if target[0] == "pick" and not heads(target) & {"ranked", "titled"} and key != "cost":
        raise Unread("a constant ability cannot choose")


def check_place(ability: Ability, card_type: str) -> None:
    """Whether the rules would ever find this ability on this type of card."""
    kind = ability.kind
    if kind not in _KINDS.get(card_type, {kind}) or card_type not in _TYPES.get(kind, {card_type}):
        raise Unread("this type of card cannot have this kind of ability")
    if kind == "watch" and card_type == "obligation":
        raise Unread("an obligation's unlabelled lines happen once")
    after_leaving = any(
        p[0] == "defeated" and p[1] in (["this"], ["host"]) for p in ability.trigger
    )
    if kind == "response" and after_leaving and card_type != "villain":
        raise Unread("the card has left play by the time that it would respond")
    flips_itself = ["flip_card", ["this"]] in list(walk(ability.effect))
    staged = card_type == "main_scheme" or (card_type, kind) == ("villain", "defeated")
    if flips_itself and (staged or card_type in types.IDENTITIES):
        raise Unread("this card cannot be turned over in that way")
