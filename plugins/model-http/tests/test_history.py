from forge_core import Reply, UserMessage
from forge_model_http._history import read_history


class Texts:
    def __init__(self, calls):
        self.texts, self._calls = [], calls

    def add(self, position, message):
        assert position == len(self.texts)
        self.texts.append(message.text)
        self._calls(message.text)


def test_a_growing_history_is_read_once_and_a_changed_one_again():
    read = []
    a, b, c, d = UserMessage("a"), Reply("b"), UserMessage("c"), UserMessage("d")

    def newly_read(*messages):
        read.clear()
        assert read_history(messages, Texts, read.append).texts == [message.text for message in messages]
        return "".join(read)

    assert [newly_read(), newly_read(a), newly_read(a, b, c), newly_read(a, b, c)] == ["", "a", "bc", ""]
    branched, shortened, rewritten = newly_read(a, b, d), newly_read(b, d), newly_read(Reply("x"), d)
    assert (branched, shortened, rewritten) == ("abd", "bd", "xd")
