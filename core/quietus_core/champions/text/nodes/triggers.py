"""Triggers. Each is a list of patterns: a kind, a subject, an object, and what must be true."""

from quietus_core.champions.cards.face import Node
from quietus_core.champions.text.nodes.pieces import ANY, Parts, Pieces, narrowed
from quietus_core.champions.text.rewriting import IDENTITY_NOUNS, Unread

_DEEDS = {
    "on_attack_defeats": [("attack", "defeated")],
    "on_attack_damages": [("attack", "damaged")],
    "on_basic_attack": [("attack", "basic")],
    "on_undefended": [("attack", "undefended")],
    "on_basic_thwart": [("thwart", "basic")],
    "on_thwart_clears": [("thwart", "cleared")],
    "on_basic_defense": [("defend", "basic")],
    "on_defend_unharmed": [("defend", "unharmed")],
    "on_attack_damage": [("damage", "attack")],
    "on_consequential": [("damage", "consequential")],
    "on_reveal_from_deck": [("reveal", "from_deck")],
    "on_activate": [("attack", ""), ("scheme", "")],
    "on_would_activate": [("would_attack", ""), ("would_scheme", "")],
    "on_defeated_in_attack": [("defeated", "attack")],
    "on_worn_out": [("defeated", "consequential")],
    "on_hero_power": [(kind, "basic") for kind in ("attack", "thwart", "defend")],
    "on_power": [(kind, "basic") for kind in ("attack", "thwart", "defend", "recover")],
}
"""The kinds of trigger, and what must be true of them, for deeds not named for their kind."""


def _is_player(card: Node) -> bool:
    return card[0] in ("you", "hero_of") or (
        card[0] == "pick" and set(card[1][1]) <= IDENTITY_NOUNS
    )


class Triggers(Pieces):
    def trigger(self, parts: Parts) -> Node:
        return ["trigger", *(pattern for patterns in parts for pattern in patterns)]

    def does(self, parts: Parts) -> Parts:
        subject, patterns = parts[0], []
        for head, *rest in parts[1:]:
            wanted = rest[0] if rest else ANY
            if head == "on_thwart" and parts[1] == ["on_basic_attack"]:
                # "A basic attack or thwart" is basic either way.
                patterns.append(["thwart", subject, wanted, "basic"])
            elif head == "on_attacked":
                patterns.append(["attack", ANY, subject, "struck"])
            elif head == "on_flip_to":
                patterns.append(["flip", subject, ANY, wanted])
            elif head == "on_much_damage":
                patterns.append(["damage", subject, ANY, f"{wanted} or more"])
            elif head == "on_reveals":
                patterns.append(["reveal", wanted, subject, ""])
            elif head == "on_engage" and _is_player(subject):
                patterns.append(["engage", wanted, subject, ""])
            else:
                kinds = _DEEDS.get(head, [(head.removeprefix("on_"), "")])
                patterns += [[kind, subject, wanted, flag] for kind, flag in kinds]
        return patterns

    def entered_for(self, parts: Parts) -> Parts:
        card, player = parts
        if card[0] == "pick":
            card = ["pick", narrowed(card[1], ["controlled_by", player]), *card[2:]]
        elif card[0] not in ("this", "named") or player != ["you"]:
            raise Unread("it does not say which card enters play")
        return [["enter", card, ANY, ""]]

    def power_used(self, parts: Parts) -> Parts:
        return self.does([parts[1], ["on_power"]])

    def threat_coming(self, parts: Parts) -> Parts:
        return [["would_threat", parts[0], ANY, ""]]

    def damage_coming(self, parts: Parts) -> Parts:
        return [["would_deal", parts[0], ANY, ""]]

    def threat_came(self, parts: Parts) -> Parts:
        return [["threat", parts[0], ANY, "step_one" if len(parts) > 1 else ""]]

    def step_resolved(self, parts: Parts) -> Parts:
        return [["step_one", ANY, ANY, ""]]

    def phase_edge(self, parts: Parts) -> Parts:
        return [[f"phase_{parts[1]}s", ANY, ANY, f"{parts[0]}_phase"]]

    def round_edge(self, parts: Parts) -> Parts:
        return [["phase_ends", ANY, ANY, "villain_phase"]]

    def turn_edge(self, parts: Parts) -> Parts:
        return [[f"turn_{parts[1]}s", parts[0], ANY, ""]]

    def boost_turned(self, parts: Parts) -> Parts:
        during = parts[0][0] if parts else ""
        enemy = ["villain"] if during == "in_villain_attack" else ANY
        return [["boost", ANY, enemy, during.replace("villain_", "")]]

    def last_threat(self, parts: Parts) -> Parts:
        return [["cleared", parts[0], ANY, ""]]

    def status_lost(self, parts: Parts) -> Parts:
        return [["status_lost", parts[-1], ANY, parts[0] if len(parts) > 1 else ""]]

    def status_gained(self, parts: Parts) -> Parts:
        return [["status_gained", parts[-1], ANY, parts[0] if len(parts) > 1 else ""]]
