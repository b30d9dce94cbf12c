from pathlib import Path

import pytest

from tests.selection import POSTGRES, QUICK


@pytest.mark.parametrize("entry", sorted({*POSTGRES, *QUICK}))
def test_what_is_listed_has_not_been_renamed(entry):
    name, _, test = entry.partition("::")
    path = Path(__file__).parent / name
    assert f"def {test}" in path.read_text(encoding="utf-8") if test else path.exists()
