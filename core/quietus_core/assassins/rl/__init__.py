"""The assassins' game as PettingZoo and Gymnasium environments. They need the `rl` extra."""

try:
    import gymnasium

    from quietus_core.assassins.rl.actions import ACTIONS
    from quietus_core.assassins.rl.commands import action_for, command_for, observation_for
    from quietus_core.assassins.rl.environment import env, raw_env
    from quietus_core.assassins.rl.observation import PLANES
    from quietus_core.assassins.rl.single_agent import SingleAgentEnv
except ModuleNotFoundError as missing:
    if str(missing.name).partition(".")[0] not in ("gymnasium", "numpy", "pettingzoo"):
        raise
    advice = "The environment needs the rl extra. In a clone of Quietus, run: pip install '.[rl]'"
    raise ModuleNotFoundError(advice, name=missing.name) from None

__all__ = [
    "ACTIONS",
    "PLANES",
    "SingleAgentEnv",
    "action_for",
    "command_for",
    "env",
    "observation_for",
    "raw_env",
]

gymnasium.register("quietus/Assassins-v0", f"{__name__}:SingleAgentEnv")
