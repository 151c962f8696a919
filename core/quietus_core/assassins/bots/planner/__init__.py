"""The `planner` bot: tasks for the team, then a search of one assassin's activation."""

from quietus_core.assassins.bots.planner.bot import PlannerBot

__all__ = ["PlannerBot"]
