import hashlib
import random

AWKWARD_TEXT = ["two words", "", "$HOME `id` 'a' \"b\" \\ * ;", "line\nbreak\r\n", "-n", "é 漢 🙂"]


def noise(size):
    return random.Random(size).randbytes(size)


def digest(data):
    """A failed comparison of megabytes would take pytest minutes to explain."""
    return len(data), hashlib.sha256(data).hexdigest()
