"""The steps of event cards and tactics: `picking` says to whom, and `verbs` what happens."""
