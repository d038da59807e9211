"""The end of a match: the steps, the awards, everyone's figures, and the vote on what comes next."""
