"""An autograder for beginners' Python Blackjack programs."""

__version__ = "0.1.0"
