"""Python imports this as it starts, in every process that a test spawns."""

import os
import sys

# Bots give way to everything else, and would starve beside the other tests.
os.nice = lambda increment: 0

if os.environ.get("QUIETUS_TEST_LAG") and {"serve", "play"} & set(sys.orig_argv):
    import lateness

    lateness.install()
