"""The parts that a table's views and dumps share."""

from quietus_core.parts import Parts


def test_a_part_is_made_again_only_from_other_inputs():
    parts = Parts()
    first = parts.made("row", [1], list, "ab")
    assert parts.made("row", [1], list, "never read") is first
    assert parts.made("column", [1], list, "c") == ["c"]
    assert parts.made("row", [2], list, "d") == ["d"]


def test_a_map_shares_its_equal_values_with_the_last_and_leaves_that_as_it_was():
    parts = Parts()
    first = parts.shared("piles", {"deck": [1], "hand": [2], "gone": []})
    second = parts.shared("piles", {"deck": [1], "hand": [3]})
    assert second == {"deck": [1], "hand": [3]} and second["deck"] is first["deck"]
    assert first == {"deck": [1], "hand": [2], "gone": []}
    assert parts.shared("piles", {"deck": [1], "hand": [3]}) is second


def test_ever_new_keys_do_not_fill_the_memory():
    parts = Parts()
    for number in range(5_000):
        assert parts.made(number, None, str, number) == str(number)
    assert len(parts) <= 1_024


def test_a_map_in_another_order_or_with_true_for_1_is_not_the_last_one():
    parts = Parts()
    parts.shared("turn", {"pairs": {"a": 1, "b": 2}, "won": 1})
    again = {"pairs": {"b": 2, "a": 1}, "won": True}
    assert repr(parts.shared("turn", again)) == repr(again)
