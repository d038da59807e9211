"""Who gets in: limits, passwords and bans. Like the hub, it is given the time and touches no socket."""
