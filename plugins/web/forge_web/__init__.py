"""The web app. It has no Python interface."""
