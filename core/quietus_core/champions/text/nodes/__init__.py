"""Turns a parse tree into nodes. A piece with no method here becomes `[its name, *its parts]`."""

from quietus_core.champions.text.nodes.conditions import Conditions
from quietus_core.champions.text.nodes.constants import Constants
from quietus_core.champions.text.nodes.effects import Effects
from quietus_core.champions.text.nodes.sentences import Sentences
from quietus_core.champions.text.nodes.targets import Targets
from quietus_core.champions.text.nodes.triggers import Triggers


class Nodes(Constants, Sentences, Effects, Targets, Conditions, Triggers):
    """A method for each piece that compiles to something other than its name and parts."""
