"""The two ways to run a server, dedicated and as a game's child process, and the timer that drives both."""
