"""Who is being asked what. A private role's prompt is in its own view, and in no other."""

from collections.abc import Collection, Mapping

from msgspec import Struct, to_builtins

from quietus_core.game import Prompt, Role, View


class Asked(Struct, frozen=True):
    """A prompt, and the record `since` which it has been open."""

    prompt: Prompt
    since: int


Prompts = Mapping[Role, Asked]


def renewed(old: Prompts, new: Mapping[Role, Prompt], seq: int) -> dict[Role, Asked]:
    return {
        role: Asked(
            prompt, old[role].since if role in old and old[role].prompt.id == prompt.id else seq
        )
        for role, prompt in new.items()
    }


def seen_by(view: View, prompts: Prompts, roles: Collection[Role] | None) -> View:
    """The public view, with what these roles are asked; or with None, what every role is."""
    if not prompts:
        return view
    own = {role: asked for role, asked in prompts.items() if roles is None or role in roles}
    if not own:
        return view
    shown = view.get("prompts", {}) | {role: to_builtins(own[role].prompt) for role in own}
    waiting = [*view["waiting"], *(role for role in own if role not in view["waiting"])]
    return view | {"waiting": waiting, "prompts": shown}
