"""The reference game in a browser. Nothing that grades depends on this package."""
