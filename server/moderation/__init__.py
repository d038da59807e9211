"""Keeps one person from spoiling a room: the leader's powers, votes, and what becomes of the idle."""
