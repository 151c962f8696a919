"""What `quietus cards check` says of an owner's files."""

from collections.abc import Iterator, Sequence
from pathlib import Path

from quietus_core.champions.cards.catalogue import Catalogue
from quietus_core.champions.cards.collection import Collection
from quietus_core.champions.cards.decks import ready_deck
from quietus_core.champions.cards.face import Face
from quietus_core.champions.text.rendering import render
from quietus_core.game import Report, View


def audit(base: Catalogue, paths: Sequence[Path], in_words: bool) -> tuple[Report, View]:
    """A reprint is not a face, and a reworded face is never counted as understood."""
    collection = Collection.read(paths)
    catalogue = base.adding(collection)
    mistakes = [*catalogue.notices, *_deck_mistakes(catalogue)]
    if collection.records.keys() & base.records.keys():
        # No table would take a card with a shipped card's code, but its text can be checked.
        catalogue = Catalogue(()).adding(collection)
    codes = [c for c in collection.records if c in catalogue.own and c not in catalogue.reprints]
    faces = [catalogue.face(code) for code in codes]
    if not (collection.records or mistakes):
        mistakes = collection.skipped or ["There is no card in these files."]
    missing = sorted(c for c, first in catalogue.reprints.items() if first not in catalogue.records)
    data: View = {
        "cards": len(faces),
        "understood": sum(not f.unread and f.code not in catalogue.reworded for f in faces),
        "unread": [
            {"code": face.code, "line": line, "why": why}
            for face in faces
            for line, why in face.unread
        ],
        "reworded": len(catalogue.reworded),
        "reprints": len(catalogue.reprints),
        "missing_originals": missing,
        "left_out": [{"set": name, "why": why} for name, why in catalogue.left_out.items()],
        "mistakes": mistakes,
    }
    if in_words:
        data["words"] = [{"code": f.code, "text": f.text, "words": render(f)} for f in faces]
    cards = [line for face in faces for line in _card(catalogue, face, in_words)]
    picture = "\n".join([*cards, *[""] * bool(cards), *_sets(catalogue)]).rstrip()
    return Report(_summary(data), picture, mistakes), data


def _deck_mistakes(catalogue: Catalogue) -> Iterator[str]:
    for hero in catalogue.decks:
        if hero not in catalogue.heroes:
            yield f"decks: there is no hero {hero[:40]!r}."
        elif catalogue.is_own(hero):
            yield from (f"decks.{hero}: {fault}" for fault in ready_deck(catalogue, hero)[1])


def _card(catalogue: Catalogue, face: Face, in_words: bool) -> Iterator[str]:
    if face.unread or (in_words and face.text):
        reworded = " (reworded)" if face.code in catalogue.reworded else ""
        yield f"{catalogue.collection.places[face.code]}: {face.code} {face.name}{reworded}"
    if in_words and face.text:
        yield from (f"  Printed: {line}" for line in face.text.splitlines())
        yield from (f"  Read as: {line}" for line in render(face))
    yield from (f"  Not understood: “{line}”: {why}." for line, why in face.unread)


def _sets(catalogue: Catalogue) -> Iterator[str]:
    kinds = {"Hero": catalogue.heroes, "Villain": catalogue.villains, "Modular": catalogue.modulars}
    nemeses = {catalogue.records[code].get("set_code") for code in catalogue.own}
    for kind, names in kinds.items():
        for name in filter(catalogue.is_own, names):
            done, count = catalogue.understood(catalogue.with_nemesis(name))
            yield f"{kind} {name} ({catalogue.label(name)}): {done} of {count} understood."
    for code in sorted(catalogue.own):
        record = catalogue.records[code]
        group = str(record.get("set_code") or "")
        alone = record["type_code"] == "obligation" and not catalogue.codes(group, ["hero"])
        if alone and f"{group}_nemesis" in nemeses and catalogue.face(code).unread:
            yield f"The hero {group} is not in these files. Add its file: {code} may name it."
    yield from (f"Left out: {name}. {why}" for name, why in catalogue.left_out.items())


def _summary(data: View) -> str:
    parts = [f"{data['understood']} of {data['cards']} card faces are understood."]
    if data["reworded"]:
        parts.append(f"Reworded, and counted apart: {data['reworded']}.")
    if data["reprints"]:
        parts.append(f"Reprints, not counted: {data['reprints']}.")
    if missing := data["missing_originals"]:
        parts.append(f"Reprints whose original is not in these files: {len(missing)}.")
    return " ".join(parts)
