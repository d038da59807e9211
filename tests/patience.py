PATIENCE_S = 120
"""How long a test waits for a real process, socket or thread. Only one that fails waits it out, so it allows for a
machine that is busy with much else."""
