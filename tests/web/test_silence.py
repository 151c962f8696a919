"""When the browser gives up a quiet socket, by a clock that the test turns."""

import pytest

_GIVES_UP_AFTER = """async (cases) => {
  const { Silence } = await import("./net/silence.js");
  const real = performance.now;
  let time = 0;
  performance.now = () => time;
  const seconds = cases.map((each) => {
    const { pulse = 0.5, unanswered = [0], announced = 0, tries = 1, asleep = 0 } = each;
    const silence = Object.assign(new Silence(), { pulse });
    for (let tried = 0; tried < tries; tried++) {
      time = 0;
      silence.restart(announced);
      time = 1000 * asleep;
      for (let pause; (pause = silence.judge(true, 10, unanswered)); ) time += pause;
    }
    return time / 1000;
  });
  performance.now = real;
  return seconds;
}"""

CASES = [
    ({}, 2.75),
    ({"announced": 40_000}, 12.75),
    ({"unanswered": [20_000, 20_000]}, 12.75),
    ({"tries": 2}, 5.25),
    ({"tries": 9}, 25.25),
    ({"unanswered": []}, 25.25),
    ({"pulse": 0}, 25.25),
    ({"asleep": 60}, 60.25),
]


@pytest.mark.slow
async def test_it_is_patient_unless_a_reply_is_owed_and_nothing_large_is_on_its_way(server, visit):
    page = await visit(server.url, "Ann")
    seconds = await page.evaluate(_GIVES_UP_AFTER, [case for case, _ in CASES])
    assert seconds == pytest.approx([expected for _, expected in CASES], abs=0.01)
