"""The conformance suite's checks. Each takes the `Record` of one game, and asserts."""

import pytest

pytest.register_assert_rewrite(*(f"{__name__}.{part}" for part in ("rules", "extras", "secrecy")))

from tests.core.conformance import extras, rules, secrecy  # noqa: E402

CHECKS = {
    name.removeprefix("check_"): check
    for part in (rules, extras, secrecy)
    for name, check in vars(part).items()
    if name.startswith("check_")
}
