"""The async SDK: a connection that mends itself, a view that stays current, and a bot driver."""
