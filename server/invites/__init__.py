"""The host's side of invites: their keys, their text, and the process at this end of the tunnel."""
