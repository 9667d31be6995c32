"""Ranking tools for a query, with the BM25 and the stemmer of SQLite's FTS5."""

import re
import sqlite3
import threading
import tomllib
from collections import Counter, defaultdict
from collections.abc import Iterator
from functools import cache, lru_cache
from pathlib import Path

from forge_core.plugin import Tool

_COLUMN_WEIGHTS = {"name": 5.0, "server": 3.0, "opening": 2.0, "rest": 0.5, "parameters": 0.5}
_SYNONYM_WEIGHT = 0.75
_MAX_QUERY_WORDS = 40
_MAX_TEXT = 4_000


class _Index:
    def __init__(self, tools: tuple[Tool, ...]) -> None:
        self._tools = tools
        self._lock = threading.Lock()
        self._db = sqlite3.connect(":memory:", check_same_thread=False)
        columns = ", ".join(_COLUMN_WEIGHTS)
        self._db.execute(f"CREATE VIRTUAL TABLE tools USING fts5({columns}, tokenize='porter unicode61')")
        rows = [_columns(tool) for tool in tools]
        # FTS5 gives no weight to a word that half the rows have, as "note" would in a server for notes.
        blanks = [tuple("0 " * len(text.split()) for text in row) for row in rows]
        self._db.executemany("INSERT INTO tools VALUES (?, ?, ?, ?, ?)", rows + blanks)

    def __del__(self) -> None:
        self._db.close()

    def best(self, query: str, count: int) -> list[Tool]:
        scores: defaultdict[int, float] = defaultdict(float)
        for term in dict.fromkeys(_terms(query)):
            best = self._scores(term)  # A term counts once, by whichever of its wordings fits best.
            for synonym in _vocabulary()[1].get(term) or _synonyms_of_inflected(term):
                for position, score in self._scores(synonym).items():
                    best[position] = max(best.get(position, 0), score * _SYNONYM_WEIGHT)
            for position, score in best.items():
                scores[position] += score
        named = set(re.findall(r"[\w.-]+", query))
        for position, tool in enumerate(self._tools):
            if tool.full_name in named or query.strip() == tool.name:
                scores[position] += 1_000
        return [self._tools[position] for position, _ in Counter(scores).most_common(count)]

    def _scores(self, phrase: str) -> dict[int, float]:
        weights = ", ".join(map(str, _COLUMN_WEIGHTS.values()))
        sql = f"SELECT rowid - 1, -bm25(tools, {weights}) FROM tools WHERE tools MATCH ? AND rowid <= ?"
        with self._lock:
            return dict(self._db.execute(sql, [f'"{phrase}"', len(self._tools)]))


_index_of = lru_cache(maxsize=32)(_Index)


def best_tools(tools: tuple[Tool, ...], query: str, count: int) -> list[Tool]:
    return _index_of(tools).best(query, count)


def _columns(tool: Tool) -> tuple[str, ...]:
    opening, *rest = re.split(r"(?<=[.!?])\s", tool.description[:_MAX_TEXT], maxsplit=1)
    parameters = [
        f"{name} {schema.get('description', '') if isinstance(schema, dict) else ''}"
        for name, schema in (tool.parameters.get("properties") or {}).items()
    ]
    texts = (_with_humps(tool.name), tool.server, opening, "".join(rest), " ".join(parameters)[:_MAX_TEXT])
    return tuple(" ".join(_words(text)) for text in texts)


def _with_humps(name: str) -> str:
    """Adds the words of getUserProfile or ListBuckets that `_words` leaves joined."""
    words, humps = (
        _words(name),
        _words(re.sub(r"(?<=[a-z\d])(?=[A-Z])|(?<=[A-Z])(?=[A-Z][a-z]{2})", " ", name)),
    )
    return " ".join([*words, *(hump for hump in humps if hump not in words)])


def _words(text: str) -> list[str]:
    """Names are split too, in snake or camel case. GitHub is both one word and two, so it stays one."""
    return re.findall(r"[^\W_]+", re.sub(r"\b([a-z]+)(?=[A-Z])", r"\1 ", text).lower())


def _terms(query: str) -> Iterator[str]:
    """The query's known phrases and its other words, less those that say nothing."""
    words, (ignored, synonyms) = _words(query[:_MAX_TEXT])[:_MAX_QUERY_WORDS], _vocabulary()
    while words:
        size = next((size for size in (3, 2) if " ".join(words[:size]) in synonyms), 1)
        term, words = " ".join(words[:size]), words[size:]
        if term not in ignored:
            yield term


def _synonyms_of_inflected(word: str) -> list[str]:
    stems = (word.removesuffix(ending) + rest for ending in ("s", "es", "ed", "ing") for rest in ("", "e"))
    return next(filter(None, map(_vocabulary()[1].get, stems)), [])


@cache
def _vocabulary() -> tuple[set[str], dict[str, list[str]]]:
    data = tomllib.loads(Path(__file__).with_name("vocabulary.toml").read_text("utf-8"))
    synonyms: defaultdict[str, list[str]] = defaultdict(list)
    for theirs, ours in data["synonyms"].items():
        for word in f"{theirs}, {ours}".split(", "):
            synonyms[word] += [other for other in theirs.split(", ") if other != word]
    return set(data["ignored"].split()), dict(synonyms)
