"""Workers that run turns, and take over from each other."""
