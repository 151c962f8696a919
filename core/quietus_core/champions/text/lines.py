"""Cuts a card's text into lines, without what makes no difference to their meaning."""

import html
import re

_TAG = re.compile(r"</?[a-z]{1,10}\s*/?>", re.IGNORECASE)
_BREAK = re.compile(r"<(?:br|hr|/p)\s*/?>", re.IGNORECASE)
_LABEL = (
    r"(?:(?:hero|alter-ego|forced|first player) )*"
    r"(?:action|resource|interrupt|response|setup|special|boost"
    r"|when (?:revealed|defeated|completed))"
)
_ABILITY_NAME = re.compile(rf"^[^:]{{1,60}}?(?:\s*[—–−]\s*|\s--?\s)(?={_LABEL}\b[^:.]*:)", re.I)
_CONSTANT_NAME = re.compile(r"^[^\s:.,]+(?: [^\s:.,]+){0,4}(?: ?— ?| [–−-]{1,2} )(?=[A-Z])")
_NEMESIS = re.compile(r"\([^()]*nemesis minion\.?\)", re.IGNORECASE)
_ICON_NAMED = re.compile(
    r"\s*\(\[(?:boost|crisis|hazard|acceleration|amplify|star|cost|consequential)\]\)"
)
_CASES = re.compile(
    r"(?P<before>.*?)(?P<stem>\bif [^:.]*?)(?P<traits> the following traits)?:", re.I
)
_CASE = re.compile(r"(?P<case>[^.,]+?)(?:,| [-—–−]) (?P<effect>[^.]+)\.?")
_LABELLED = re.compile(rf"^{_LABEL}\b[^:.]*:", re.IGNORECASE)
_ROW = re.compile(r"^(?:[•*-]\s*|(?=\[\w+\]\s*[-—–−]))")
_BRACKET = re.compile(r"\s*\(([^()]*)\)")
_ITALIC_BRACKET = re.compile(
    r"<(i|em)>\s*\(((?:[^()]|\(\[\w+\]\))*)\)([.,]?)\s*(?:</\1>|$)", re.IGNORECASE | re.MULTILINE
)
_MEANINGFUL = re.compile(
    r"\b(?:instead|limit once|max(?! 2 restricted)|maximum|minimum(?! of 0)|expert mode|rounded)\b"
    r"|^\d|^\[\["
    r"|^(?:attack|thwart|defense|hero|alter.ego|[/, ]|\[\w+\])+$",
    re.IGNORECASE,
)
_REMINDER = re.compile(
    r"""(?:red|yellow|blue|green|gr[ae]y|pink)
    | shuffle
    | to\ a\ minimum\ of\ 0
    | except\ for\ (?:\[\[)?traits(?:\]\])?
    | max\ 2\ restricted\ cards\ per\ player
    | including\ [\w\ '-]+
    | even\ if\ [\w\ ]+\ in\ alter-ego\ form
    | (?:(?:atk|thw|def|rec|or),?\ ?)+
    | [\w\ .'’-]+['’]s?\ nemesis\ minion
    | this\ character\ cannot\ be\ stunned\ or\ confused
    | using\ your\ (?:atk|thw|def|rec)
    | flip\ your\ identity(?:\ card)?
    | (?:crisis|hazard|acceleration|amplify)\ icon:.*
    | (?:this\ \w+\ )?enters?\ play\ with\ (?:a\ tough\ status\ card|\d+\ counters\.\ when\ .*)
    | while\ this\ minion\ is\ engaged\ with\ you,\ you\ .*cannot\ .*
    | after\ this\ \w+\ is\ attacked,\ deal\ \d+\ damage\ to\ the\ attack\w+(?:\ \w+)?
    | after\ this\ card\ (?:is\ revealed|resolves),\ reveal\ \w+\ (?:additional\ )?encounter\ card
    | after\ this\ minion\ engages\ [\w\ ]+,\ it\ attacks(?:\ \w+)?
    | excess\ damage\ .*\ is\ dealt\ to\ .*
    | this\ allows\ you\ to\ .*
    | play\ the\ .*\ event\ to\ use\ this\ ability
    | resolving\ each\ ability\ is\ a\ step\ in\ a\ sequence
    | when\ this\ \w+\ is\ defeated,\ .*\ loses\ those\ hit\ points""",
    re.IGNORECASE | re.VERBOSE,
)
_CONTENTS = re.compile(
    r"contents ?: (?P<villain>[^()]+?) \(?I\)? and (?:(?P=villain) )?\(?II\)?\.? "
    r"(?:\((?:[^()]|\(I+\))+ for expert mode\.?\)\.? )?"
    r"[^()]*\bstandard\b[^().]* sets?\."
    r"(?: (?:one|two|three|\d) modular (?:encounter )?sets?"
    r"(?: \((?:recommended: )?(?P<modular>[^()]+?)\.?\))?\.?)?",
    re.IGNORECASE,
)


def printed(text: str) -> str:
    """The text as a player reads it: no HTML, and one kind of arrow."""
    bare = html.unescape(_TAG.sub("", _BREAK.sub("\n", text))).replace("->", "→")
    return "\n".join(" ".join(line.split()) for line in bare.splitlines() if line.strip())


def lines(text: str) -> list[str]:
    """The lines to compile. The rows of a list are joined to the line that opens it."""
    found: list[str] = []
    for whole in printed(_ITALIC_BRACKET.sub(_unless_aside, text)).splitlines():
        line = _BRACKET.sub(_unless_reminder, _ICON_NAMED.sub("", whole))
        line = " ".join(line.replace("[star]", "").split())
        line = line if _ROW.match(line) else _CONSTANT_NAME.sub("", _ABILITY_NAME.sub("", line))
        if found and (row := _ROW.match(line)):
            found[-1] += f" • {line[row.end() :]}"
        elif line.strip(". "):
            found.append(re.sub(r"\s+([.,])(?!\w)", r"\1", re.sub(r"\.\s+\.", ".", line)))
    return found


def spelled_out(line: str) -> str:
    """A list of cases under one "if…:" is a sentence for each."""
    opening, *rows = line.split(" • ")
    stem, cases = _CASES.fullmatch(opening), [_CASE.fullmatch(row) for row in rows]
    if not (stem and rows and all(cases)) or "printed resource" in opening:
        return line
    shape = "{} the {} trait, {}." if stem["traits"] else "{} {}, {}."
    sentences = (shape.format(stem["stem"], *case.groups()) for case in cases if case)
    return stem["before"] + " ".join(sentences)


def marks_nemesis(text: str) -> bool:
    """Whether a bracket says that this, of its set's minions, is the nemesis."""
    return bool(_NEMESIS.search(printed(text)))


def is_labelled(line: str) -> bool:
    return bool(_LABELLED.match(line))


def contents(line: str) -> str | None:
    """The modular set that a Contents line recommends, if the line only restates the set-up."""
    match = _CONTENTS.fullmatch(line)
    return (match["modular"] or "") if match else None


def _unless_aside(bracket: re.Match[str]) -> str:
    """Published cards set their reminders in italics, but also tags and a few real clauses."""
    inside = _TAG.sub("", bracket[2]).strip()
    contents = bracket.string[: bracket.start()].rpartition("\n")[2]
    kept = _MEANINGFUL.search(inside) or "contents" in contents.lower()
    # A full stop or a comma just inside the italics belongs to the sentence.
    return bracket[0] if kept else bracket[3]


def _unless_reminder(bracket: re.Match[str]) -> str:
    return "" if _REMINDER.fullmatch(bracket[1].strip(". ")) else bracket[0]
