"""Everything that knows Blackjack. Nothing here starts a process or touches a file."""
