"""Random and exhaustive tests are short in `make test`, and run at full length in `make soak`.

Mark such a test `@pytest.mark.soak`.
"""

import os

SOAKING = bool(os.environ.get("SOAK"))


def length(short, full):
    return full if SOAKING else short
