"""The assassins' game as a PettingZoo environment. It needs the `rl` extra."""

try:
    from quietus_core.assassins.rl.actions import ACTIONS
    from quietus_core.assassins.rl.environment import env, raw_env
    from quietus_core.assassins.rl.observation import PLANES
except ModuleNotFoundError as missing:
    if str(missing.name).partition(".")[0] not in ("gymnasium", "numpy", "pettingzoo"):
        raise
    advice = "The environment needs the rl extra. In a clone of Quietus, run: pip install '.[rl]'"
    raise ModuleNotFoundError(advice, name=missing.name) from None

__all__ = ["ACTIONS", "PLANES", "env", "raw_env"]
