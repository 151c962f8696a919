"""The rules, a module for each section of the rulebook. `commands` is the way in."""
