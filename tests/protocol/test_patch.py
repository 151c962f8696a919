import copy
import json

from hypothesis import given
from hypothesis import strategies as st

from quietus_protocol.patch import diff, invert, merge
from tests.support.wire import merged

keys = st.sampled_from("abc")
leaves = st.sampled_from([0, 1, True, False, 1.0, 0.0, "", "a", 2**53])
values = st.recursive(
    leaves, lambda inner: st.lists(inner, max_size=2) | st.dictionaries(keys, inner), max_leaves=8
)
views = st.dictionaries(keys, values)


def exactly(value):
    """Unlike `==`, this tells 1 from True and 1.0."""
    return json.dumps(value, sort_keys=True)


@given(views, views)
def test_a_patch_leads_from_one_view_to_the_other_and_its_inverse_back(old, new):
    originals = copy.deepcopy((old, new))
    patch = diff(old, new)
    assert exactly(merge(old, patch)) == exactly(merged(old, patch)) == exactly(new)
    assert exactly(merge(new, invert(old, patch))) == exactly(old)
    assert exactly((old, new)) == exactly(originals)


@given(views)
def test_an_equal_view_needs_no_patch(view):
    assert diff(view, json.loads(exactly(view))) == {}


def test_a_patch_holds_only_what_changed():
    old = {"figures": {"r1": {"at": "a1", "wounds": 1}, "r2": {"at": "b2"}}, "round": 1}
    new = {"figures": {"r1": {"at": "a2", "wounds": 1}}, "round": True}
    assert exactly(diff(old, new)) == exactly(
        {"figures": {"r1": {"at": "a2"}, "r2": None}, "round": True}
    )
