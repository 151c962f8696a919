"""Who the terminal says has won."""

import pytest

from quietus_client.table.wording import ranking, result

PLAYERS = {name: {"name": name} for name in ("Ann", "Bo", "Cy", "Di")}
PLAYERS["bot:greedy"] = {"name": "Greedy bot", "bot": True}
TEAMS = {"blue": "blue", "b2": "blue", "b3": "blue", "red": "red"}


def ended(word, seats, covered=None, **outcome):
    roles = {role: {"label": f"Seat {role}", "team": TEAMS.get(role, role)} for role in seats}
    table = {"game": "unknown", "players": PLAYERS, "role_info": roles, "seats": seats}
    return {"table": table | {"covered": covered or {}}, "outcome": {"result": word, **outcome}}


@pytest.mark.parametrize(
    ("view", "said"),
    [
        (ended("p1", {"p1": "Ann", "p2": "Bo"}), "Ann wins"),
        (ended("p1", {"p1": "bot:greedy", "p2": "Bo"}, {"p1": "Ann"}), "Ann wins"),
        (ended("p1", {"p1": "bot:greedy", "p2": "Bo"}), "Seat p1 wins"),
        (ended("p1", {"p1": "Ann", "p2": "Ann"}), "Seat p1 wins"),
        (ended("blue", {"blue": "Ann", "b2": "Bo", "red": "Cy"}), "Ann and Bo win"),
        (ended("blue", {"blue": "Ann", "b2": "bot:greedy", "red": "Cy"}), "Blue wins"),
        (ended("blue", {"blue": "Ann", "b2": "Bo", "b3": "Di", "red": "Cy"}), "Blue wins"),
        (ended("rival", {"p1": "Ann"}, scores={"p1": 1, "rival": 2}), "Rival wins"),
        (ended("draw", {"p1": "Ann", "p2": "Bo"}), "draw"),
        (ended("won", {"p1": "Ann"}), "won"),
    ],
)
def test_people_are_named_where_that_tells_which_side_won(view, said):
    assert result(view) == said


def test_the_winner_of_a_tie_break_heads_the_scores():
    view = ended("p2", {"p1": "Ann", "p2": "Bo"}, scores={"p1": 5, "p2": 5})
    assert [who for who, _ in ranking(view)] == ["Seat p2 (Bo)", "Seat p1 (Ann)"]
