"""One decision in the making: which of the server's choices each lit card and button stands for."""

import re
from typing import NamedTuple

from quietus_client.games.champions import names
from quietus_core.game import Choice, Role, Vary, View

DONE, PASS_PHASE = "do:done", "do:phase"
_SELECTIONS = ("mulligan", "discard", "choose")
_KEYS = {"end": "e", "done": "e", "pass": "e", "form": "f", "recover": "w"}


class Button(NamedTuple):
    spot: str
    label: str
    key: str = ""


def short_label(choice: Choice) -> str:
    """Without the payment, or the text of a card in hand, which the board shows."""
    label, line = choice.label.partition(", paying with")[0], choice.data.get("line", "")
    opening = re.match(r"\w+", line.partition(": ")[2])
    in_hand = choice.data.get("kind") == "play"
    return label.partition(f" ({opening[0]}")[0] if in_hand and opening else label


class Decision:
    """A card is picked, then its target. While cards are `ticked`, for a payment or a selection,
    picking a card ticks it.
    """

    def __init__(self, game: View, role: Role, choices: list[Choice]) -> None:
        self.game, self.role, self.choices = game, role, choices
        self.kind: str = game["questions"].get(role, {}).get("kind", "")
        self.narrowed: list[Choice] = []
        self._aimed: Choice | None = None
        self.varying = next((c for c in choices if "cards" in c.data and c.vary), None)
        self.ticked: list[str] = list(self.vary.chosen) if self.vary else []

    @property
    def vary(self) -> Vary | None:
        return self.varying.vary if self.varying else None

    @property
    def selecting(self) -> bool:
        return bool(self.varying and "price" not in self.varying.data)

    @property
    def by_hand(self) -> bool:
        """Whether the game waits while cards are changed by hand."""
        return self.kind in ("by_hand", "look")

    @property
    def subjects(self) -> list[str]:
        """The card whose line is carried out by hand, or those that are being looked at."""
        if self.kind == "by_hand":
            return [self.game["questions"][self.role]["card"]]
        return list(self.choices[0].data.get("cards", ())) if self.by_hand else []

    @property
    def source(self) -> str:
        """The card that has been picked."""
        return str(self.narrowed[0].data.get("card", "")) if self.narrowed else ""

    def offers(self) -> dict[str, list[Choice]]:
        """By lit spot, the choices that it leads to."""
        if self.varying and self.vary:
            return {spot: [self.varying] for spot in (DONE, *dict(self.vary.among))}
        found: dict[str, list[Choice]] = {}
        for number, choice in enumerate(self.narrowed or self.choices):
            data, button = choice.data, f"do:{number}"
            if self.narrowed:
                card = data.get("target")
                found[card if card and card not in found else button] = [choice]
                continue
            if card := data.get("card") or data.get("target"):
                found.setdefault(card, []).append(choice)
            if not card or data["kind"] in (*_KEYS, "defend"):
                found[button] = [choice]
            if "for_phase" in data:
                found[PASS_PHASE] = [Choice(data["for_phase"], "Pass for the rest of the phase")]
        return found

    def buttons(self) -> list[Button]:
        if self.varying:
            return [Button(DONE, self._done_label(), "e")]
        found = []
        for spot, (choice, *_) in self.offers().items():
            if spot.startswith("do:"):
                kind = choice.data.get("kind", "")
                skips = spot == PASS_PHASE or (self.by_hand and kind == "pass")
                key = "s" if skips else _KEYS.get(kind, "")
                brief = kind in ("form", "recover", "defend")
                label = choice.label.partition(":")[0] * brief
                found.append(Button(spot, label or short_label(choice), key))
        return found

    def defences(self) -> list[str]:
        """The buttons that answer an attack, which are also shown as a list."""
        return [each.spot for each in self.buttons()] if self.kind == "defend" else []

    def _done_label(self) -> str:
        assert self.varying
        cards = ", ".join(names.title(self.game, card) for card in self.ticked)
        if not self.selecting:
            return f"{short_label(self.varying)}, paying with {cards or 'nothing'}"
        if self.kind == "cards":
            return f"Choose {cards or 'none'}"
        verb = "Swap" if self.kind == "mulligan" else "Discard"
        return f"{verb} {cards}" if cards else "Keep your hand"

    def point(self, spot: str) -> None:
        """The last target pointed at is kept while the cursor goes to the cards that pay."""
        self._aimed = self.choice_at(spot)

    def choice_at(self, spot: str) -> Choice | None:
        """The one choice that the spot stands for, or else the one that is being made."""
        if found := self.offers().get(spot):
            return found[0] if len(found) == 1 else None
        return self._aimed if self._aimed in self.narrowed else next(iter(self.narrowed), None)

    def propose(self, command: str) -> str:
        """Take up a hint, with its target and its cards. Enter gives it at the spot returned."""
        stem, _, paid = command.partition(" pay ")
        if self.selecting:
            self.ticked = command.split()[1:]
            return DONE
        self.varying, self.ticked, self.narrowed = None, [], []
        choice = next((c for c in self.choices if names.unpaid(c.command) == stem), None)
        if choice is None:
            return ""
        if choice.vary or ("card" in choice.data and choice.data["kind"] not in (*_KEYS, "defend")):
            self.narrowed = [choice]
        if choice.vary and sorted(paid.split()) != sorted(choice.vary.chosen):
            self.varying, self.ticked = choice, paid.split()
            return DONE
        return next((spot for spot, to in reversed(self.offers().items()) if to == [choice]), "")

    def sources(self) -> list[str]:
        """The cards that could pay for the card that has been picked."""
        choice = None if self.varying else self.choice_at("")
        return list(choice.data.get("gives", ())) if choice else []

    def paying(self, spot: str) -> list[str]:
        """The cards that are ticked, or that the spot's choice would spend."""
        if self.varying:
            return self.ticked
        choice = self.choice_at(spot) or next(iter(self.offers().get(spot, ())), None)
        return list(choice.data.get("pay", ())) if choice else []

    def first_spot(self) -> str:
        """Where the cursor starts: on the answer that commits to least, if there is a question."""
        offers = self.offers()
        if self.subjects:
            return self.subjects[0]
        if not (self.narrowed or self.varying):
            for card in self.game.get("guide", {}).get(self.role, {}).get("look", ()):
                if card in offers and self.kind == "turn":
                    return str(card)
            for spot, (choice, *_) in offers.items():
                if choice.data.get("kind") == "pass" and self.kind == "defend":
                    return spot
        return next(iter(offers), "")

    def pick(self, spot: str) -> str | None:
        """The command to send, if this pick completes one."""
        if spot not in self.offers() and spot in self.sources():
            self.change_payment(spot)
        if not (found := self.offers().get(spot)):
            return None
        if vary := self.vary:
            if spot == DONE:
                return " ".join([vary.stem, *self.ticked])
            (self.ticked.remove if spot in self.ticked else self.ticked.append)(spot)
            return None
        data = found[0].data
        aimed = "card" in data and "target" in data
        if self.narrowed or (len(found) == 1 and "pay" not in data and not aimed):
            return found[0].command
        self.narrowed = found
        return None

    def narrow(self, kind: str, spot: str) -> bool:
        """Take up a basic power: that of the card at the spot, or else of the first that has it."""
        able = [choice for choice in self.choices if choice.data["kind"] == kind]
        if not able or self.selecting:
            return False
        cards = [choice.data["card"] for choice in able]
        card = spot if spot in cards else cards[0]
        self.varying, self.narrowed = None, [c for c in able if c.data["card"] == card]
        return True

    def change_payment(self, spot: str) -> bool:
        choice = self.choice_at(spot)
        if self.varying or not (choice and choice.vary):
            return False
        self.varying, self.ticked = choice, list(choice.vary.chosen)
        return True

    def back(self) -> None:
        if self.selecting:
            self.ticked = []
        elif self.varying:
            self.varying, self.ticked = None, []
        else:
            self.narrowed = []
