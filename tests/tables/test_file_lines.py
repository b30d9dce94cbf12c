"""Every line of a file that isn't empty ends as a row, a named warning or a named error."""

import re
from collections import Counter
from random import Random

import pytest

from combat.tables.spreadsheets import FileRefused
from tests.soaking import length
from tests.tables.test_spreadsheets import HEADER, problems

NOTED = "name,physical,notes\n"
QUOTE = "Row 3 has a quote (\") that isn't closed."


def armours(importing):
    return {row.record.name: row.record.summary() for row in importing.rows}


@pytest.mark.parametrize(
    ("content", "problem"),
    [
        (f'{NOTED}Cap,1,mine\nCoat,2,"\nBoots,3,"\n', QUOTE),
        (f'{NOTED}Cap,1,mine\nCoat,2,"\nBoots,3,"\n'.replace("\n", "\r\n"), QUOTE),
        (f'{NOTED}Cap,1,\nCoat,2,"a gift\nBoots,3,\n', QUOTE),
        (f'{NOTED}Cap,1,\nCoat,2,"a gift\nBoots,3,heel of 2"\n', QUOTE),
        (f'{NOTED}Cap,1,\n"Coat,2,\nHeel of 2",3,\n', QUOTE),
        ("name,physical\nCap\t2\n", "Row 2 is separated by tabs, but the header by commas."),
        ("name;physical\nCap,2\n", "Row 2 is separated by commas, but the header by semicolons."),
        ("name\nCap;2\n", "Row 2 is separated by semicolons"),
        (
            "name\tmental\nCap\t2\t9\n",
            "Row 2 has more cells than the header. Remove any extra tabs",
        ),
    ],
)
def test_a_line_that_would_be_misread_is_refused_by_number(desk, content, problem):
    assert problems(desk, content).startswith(problem)


def test_quotes_inside_a_name_stay(desk):
    assert armours(desk.preview("armours", 'name\tmental\n"Big" hat\t1')) == {'"Big" hat': "0/0/1"}


def test_a_real_cell_of_several_lines_is_one_cell(desk):
    done = desk.load("characters", 'name,agility,notes\nAna,9,"Tall,\nand thin, too"\nBea,8,\n')
    assert [each.notes for each in desk.campaign.characters.all()] == ["Tall,\nand thin, too", ""]
    assert "several lines between quotes were read as one cell: 2." in done.warnings[0]


def test_each_block_is_read_under_its_own_header(desk):
    content = f"Soft\nenergy,name\n2,Cap\n2,Total\n\nHard,\n{HEADER}Coat,4,1,3\nOld ones,,,\n"
    done = desk.preview("armours", content)
    assert armours(done) == {"Cap": "0/2/0", "Coat": "4/1/3"}
    assert done.warnings[:2] == [
        "These rows were skipped as titles or remarks: 1, 6, 9 (“Soft”, “Hard”, “Old ones”).",
        "Row 4 holds totals, and was ignored.",
    ]


def test_a_lone_name_is_a_row_only_where_nothing_else_is_needed(desk):
    assert list(armours(desk.preview("armours", "name,physical\nSoft,\nCap,1"))) == ["Cap"]
    assert list(armours(desk.preview("armours", "name\nCap\nCoat"))) == ["Cap", "Coat"]
    assert desk.preview("characters", "name,notes\nAna,").rows[0].is_new


# Each "#" becomes the line's number, so that a line is known wherever it ends up.
HEADERS = ["name,physical,energy,notes", "name,physical", "Nombre,Mental,Natural,x", "mental,name"]
ROWS = ["Item #,1,2,note", "Item #,1", '"Item #",-,,', '"Big" item #,3', "2,Item #"]
ODDITIES = [
    *("", ",,,", "Title #", "Title #,,,", ",,,remark #", ",Title #", "Total,1", "Item #\t1\t2"),
    *('Item #,1,1,"', 'Item #,1,1,"open', 'Item #,1,1,shut"', '"Item #,1', 'Item #",1', 'text #"'),
    *("Item #,1,1,1,1,1", "Item #;1;2", ",1,2", "Item #,x", "7"),
]


def numbers_in(warnings):
    """The row numbers that the warnings about whole rows name."""
    for warning in warnings:
        if found := re.match(r"(?:These rows[^:]*:|Row) ([0-9–, ]+)", warning):
            for first, last in re.findall(r"([0-9]+)(?:–([0-9]+))?", found[1]):
                yield from range(int(first), int(last or first) + 1)


@pytest.mark.soak
def test_no_line_goes_unmentioned(desk):
    chance, outcomes, reasons = Random(11), Counter(), []
    for _ in range(length(80, 400)):
        kinds = [ROWS[:4]] * 6 + [ROWS, HEADERS, ODDITIES, ODDITIES, ODDITIES]
        lines = [chance.choice(chance.choice(kinds)) for _ in range(chance.randint(1, 5))]
        lines.insert(chance.choice([0, 0, 0, 1]), chance.choice([HEADERS[0], *HEADERS]))
        lines = [line.replace("#", str(number)) for number, line in enumerate(lines, 1)]
        content = chance.choice(["\n", "\r\n"]).join(lines)
        try:
            done = desk.preview("armours", content)
        except FileRefused as refusal:
            reasons.append(refusal.problems[0])
            outcomes["refused"] += 1
            continue
        if any("several lines" in warning for warning in done.warnings):
            # That warning speaks of the lines in the cell, and later rows are numbered one lower.
            assert sum(line.count('"') % 2 for line in lines) >= 2, content
            continue
        spoken_of = [row.row.number for row in done.rows] + list(numbers_in(done.warnings))
        filled = [n for n, line in enumerate(lines, 1) if line.strip(",") and line not in HEADERS]
        assert sorted(spoken_of) == filled, content
        assert all(row.record.name in lines[row.row.number - 1] for row in done.rows), content
        outcomes["warned" if len(spoken_of) > len(done.rows) else "clean"] += 1
    assert not [each for each in reasons if not re.match("Row [0-9]|The file has a header", each)]
    assert min(outcomes[each] for each in ("refused", "warned", "clean")) > length(5, 30)
