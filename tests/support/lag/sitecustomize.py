"""Python imports this as it starts, so the servers that tests spawn are late too."""

import lateness

lateness.install()
