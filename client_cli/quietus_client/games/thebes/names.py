"""People's names in place of their houses'."""

import re

from quietus_core.game import Role, View


def title(game: View, role: Role) -> str:
    return str(game["legend"]["houses"][role]["title"])


def who(view: View, role: Role) -> str:
    """Whose house this is, even while a bot covers it. A bot's own goes by its title."""
    table, game = view["table"], view["game"]
    holder = table["players"].get(table["covered"].get(role) or table["seats"].get(role))
    if not holder or holder.get("bot"):
        return title(game, role)
    name = str(holder["name"])
    holders = [table["covered"].get(each) or seated for each, seated in table["seats"].items()]
    several = [table["players"].get(each) for each in holders].count(holder) > 1
    borrowed = any(title(game, each) == name for each in game["order"] if each != role)
    return f"{name} ({title(game, role)})" if several or borrowed else name


def named(text: str, view: View) -> str:
    """One of the game's sentences. It must hold no user's words."""
    if "legend" not in (game := view.get("game", {})):
        return text
    if text in game["order"]:
        return who(view, text)
    names = {title(game, role): who(view, role) for role in game["order"]}
    houses = "|".join(map(re.escape, names))

    def name(found: re.Match[str]) -> str:
        # A drawing heads each house with its role. The board's letters are those of the titles.
        house, person = found["house"], names[found["house"]]
        return f"{person} ({house})" if found["role"] and house not in person else person

    roles = "|".join(game["order"])
    return re.sub(rf"\b(?P<house>{houses})\b(?P<role> \((?:{roles})\))?", name, text)
