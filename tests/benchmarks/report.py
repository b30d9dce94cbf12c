from typing import NamedTuple


class Row(NamedTuple):
    work: str
    target: str
    measured: str
    met: bool


def report(*measures):
    """Print the rows that each measure yields. The exit status is 1 if a target was missed."""
    line = "{:<42} {:<23} {:<44} {}".format
    print(line("Work", "Target", "Measured", ""))
    missed = 0
    for measure in measures:
        for row in measure():
            print(line(*row[:3], "met" if row.met else "MISSED"), flush=True)
            missed += not row.met
    return 1 if missed else 0
