"""Comparing what someone gets in two campaigns that differ only in their secrets."""

import re

from tests.guards.browsing import text_of

# Form tokens and clock times, which differ between any two runs.
NOISE = re.compile(r'\b\w{64}\b|name="submission"\s+value=".*?"|<time.*?</time>', re.DOTALL)
# An id that counted rows or entries would be too short for this.
RANDOM_ID = re.compile(
    r"[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12}|(?<![.\d])\d{6,}\b|\b[0-9a-f]{12,}\b"
)


def comparable(response):
    """Its status and text, with each random id replaced by the order in which it first comes."""
    ids = {}
    text = NOISE.sub("", text_of(response))
    text = RANDOM_ID.sub(lambda id: f"ID{ids.setdefault(id[0], len(ids))}", text)
    return f"{response.status_code} {text}"


def assert_alike(found, expected):
    """Both are lists of where something was asked for, and what came back."""
    for (where, one), (_, other) in zip(found, expected, strict=True):
        assert one.split("<") == other.split("<"), where
