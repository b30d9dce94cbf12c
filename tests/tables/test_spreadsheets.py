"""Equipment in and out of files."""

import csv
from io import BytesIO, StringIO
from random import Random
from unicodedata import normalize
from zipfile import ZIP_DEFLATED, ZipFile

import openpyxl
import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.core.management import CommandError, call_command

from combat.models import Armour
from combat.tables.spreadsheets import FileRefused, Import
from tests.soaking import length
from tests.table import Table
from tests.tables.desk import SPANISH_EXCEL, Desk, in_each_format, text

CLEAN = (
    'name,physical,energy,mental\nCoraza de Íñigo,3,2,0\n"Peto ""Añil"", ligero",2,1,0\n'
    "Diadema psíquica,0,0,7\n"
)
ARMOURS = {"Coraza de Íñigo": "3/2/0", 'Peto "Añil", ligero': "2/1/0", "Diadema psíquica": "0/0/7"}
HEADER = "name,physical,energy,mental\n"
ODD_NAMES = [
    "=1+1",
    "'=2",
    "+3",
    "-4",
    "@SUM(A1)",
    "'quoted'",
    "007",
    'a;b,"c"',
    "bell\x07s",
    "TRUE",
    "end\uffff",
    "_x0007_",
    "in\u200bside",
    "None",
    "-",
    "name",
    '"Old Heron" jacket',
]


def table_of(content):
    return list(csv.reader(StringIO(content)))


def delimited(rows, delimiter):
    written = StringIO()
    csv.writer(written, delimiter=delimiter).writerows(rows)
    return written.getvalue()


def workbook(*sheets):
    book, content = openpyxl.Workbook(write_only=True), BytesIO()
    for rows in sheets:
        sheet = book.create_sheet()
        for row in rows:
            sheet.append(row)
    book.save(content)
    return content.getvalue()


def added(desk):
    own = [item for item in desk.game.items.values() if item.name in ARMOURS]
    return {item.name: item.summary() for item in own}


def problems(desk, content, table="armours"):
    revision = desk.campaign.revision
    with pytest.raises(FileRefused) as refusal:
        desk.load(table, content)
    assert desk.campaign.revision == revision
    return "\n".join(refusal.value.problems)


SAVED_AS = {
    "clean": CLEAN,
    "Spanish Excel": SPANISH_EXCEL,
    "BOM": CLEAN.encode("utf-8-sig"),
    "UTF-16 and tabs": delimited(table_of(CLEAN), "\t").encode("utf-16"),
    "UTF-16 with no BOM": CLEAN.encode("utf-16-be"),
    "DOS": CLEAN.encode("cp1252") + b"\x1a",
    "old Mac lines": CLEAN.replace("\n", "\r"),
    "separator line": "sep=;\n" + delimited(table_of(CLEAN), ";"),
    "columns reversed": delimited([row[::-1] for row in table_of(CLEAN)], ";"),
    "no accents": CLEAN.replace(HEADER, "Nombre,FISICO,energetica,Mental:\n"),
    "a million empty rows": CLEAN + ",,,\n" * 1_000_000,
    "macOS accents": normalize("NFD", CLEAN),
    "pasted spaces": CLEAN.replace(" de ", "\xa0de  "),
    "a row of totals": CLEAN + "Total,5,3,7\n",
    "a title with the word name": "name\n\n" + CLEAN,
    "workbook": workbook([["Notes"]], [["Armours"], [], *([None, *r] for r in table_of(CLEAN))]),
}


@pytest.mark.parametrize("how", SAVED_AS)
def test_a_file_reads_the_same_however_it_was_saved(desk, how):
    assert desk.load("armours", SAVED_AS[how]).summary == "New: 3. Changed: 0. Unchanged: 0."
    assert added(desk) == ARMOURS


def test_an_item_called_total_is_not_taken_for_a_sum(desk):
    assert len(desk.load("armours", CLEAN + "Total,9,9,9\n").changes) == 4


def test_twice_is_the_same_as_once(desk):
    desk.load("armours", CLEAN)
    revision = desk.campaign.revision
    assert not desk.load("armours", SPANISH_EXCEL).changes
    assert desk.campaign.revision == revision


def test_a_row_updates_the_item_of_that_name_in_either_language(desk):
    Armour.objects.filter(key="ceramic").update(archived=True)
    desk.load("armours", "nombre;mental\nINDUSTRIAL  KEVLAR;4\nindustrial ceramica;5\n")
    kevlar, ceramic = desk.item("kevlar"), desk.item("ceramic")
    assert (kevlar.name, kevlar.summary()) == ("Industrial kevlar", "3/1/4")
    assert (ceramic.archived, ceramic.summary()) == (False, "4/2/5")


def test_words_are_read_in_either_language_and_any_case(pool_desk):
    pool_desk.load(
        "weapons",
        "Nombre;Faces;especialidades;nearest;TWO_HANDED;grip\n"
        'Zarpas;"1-3 SLASH 1; 4-6 blunt 2";lucha, Boxing;GRAPPLE;Sí;-\n',
    )
    claws = pool_desk.item(name="Zarpas")
    assert claws.specialities == ["wrestling", "boxing"]
    assert claws.summary() == "1-3 slash 1; 4-6 blunt 2 · grapple–medium · two-handed"
    assert claws.grip is None


def test_what_was_ignored_or_assumed_is_named_in_a_warning(desk):
    done = desk.load("armours", "name,Weight,physical,energy,\nTin,9,,1,cheap\n")
    assert done.warnings == [
        "These columns were ignored: “Weight”, “E”.",
        "Column “physical” is empty in these rows, which keep their value: 2.",
        "The file lacks these columns, so new rows get the usual values: “mental”, “price”.",
    ]


@pytest.mark.parametrize(
    ("row", "problem"),
    [
        ("Peto roto,dos,1,0", "Row 3, column “physical”: “dos” is not a number."),
        ('Peto,"2,5",1,0', "Row 3, column “physical”: “2,5” is not a whole number."),
        ("Peto,1,1.000,0", "Row 3, column “energy”: “1.000” could be thousands or"),
        ("\n\nPeto,1,1,-1", "Row 5, column “mental”: Ensure this value is greater"),
        ("Peto,1,1,1001", "Row 3, column “mental”: Ensure this value is less"),
        (",1,1,1", "Row 3, column “name”: The name is missing."),
        ("x" * 81 + ",1,1,1", "Row 3, column “name”: Ensure this value has at most 80"),
        ("TÍN,1,1,1", "Row 3, column “name”: Row 2 has the same name."),
        ("sword,1,1,1", "Row 3, column “name”: This campaign already has equipment"),
        ("Peto,2,5,1,1", "Row 3 has more cells than the header."),
        ('Peto,"2,000",1,0', "Row 3, column “physical”: “2,000” could be thousands or"),
        ("Peto,12.000,1,0", "Row 3, column “physical”: “12.000” could be thousands or"),
        ("Peto,#N/A,1,0", "Row 3, column “physical”: “#N/A” is not a number."),
        ("\u2060,1,1,1", "Row 3, column “name”: This field is required."),
    ],
)
def test_one_bad_row_refuses_the_file_and_is_named(desk, row, problem):
    assert problems(desk, f"{HEADER}Tin,1,1,1\n{row}\n").startswith(problem)
    assert not Armour.objects.filter(name="Tin")


def test_a_row_that_could_not_be_played_is_refused(desk):
    found = problems(desk, "name,size,blunt\nLadle,small,no\nPot,huge,maybe\n", "melee_weapons")
    assert "Row 2: A weapon needs at least one kind" in found
    assert "Row 3, column “size”: “huge” is none of these: unarmed, small," in found
    assert "Row 3, column “blunt”: “maybe” is neither yes nor no." in found


def zip_bomb():
    content = BytesIO()
    with ZipFile(content, "w", ZIP_DEFLATED) as archive:
        archive.writestr("xl/worksheets/sheet1.xml", b" " * 33 * 1024 * 1024)
    return content.getvalue()


REFUSED = {
    "No header was found": lambda: "Tin,1,1,1\n",
    "The file is empty": lambda: "\n\n",
    "no rows under it": lambda: HEADER,
    "are the same column": lambda: "name,physical,Natural\nTin,1,2\n",
    "isn't a CSV or XLSX file": lambda: b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1" + bytes(500),
    "or it is damaged": lambda: workbook(table_of(CLEAN))[:-40],
    "larger than 5 MB": lambda: CLEAN + "\n" * 5 * 1024 * 1024,
    "more than 10000 rows": lambda: HEADER + "Tin,1,1,1\n" * 10_001,
    "more than 250 columns": lambda: HEADER + "Tin,1,1,1\n" + "," * 250 + "far",
    "Unpacked, the file is larger": zip_bomb,
    "wasn't checked": lambda: HEADER + "Tin,x,1,1\n" * 5000,
    "no result: “=A1&B1”": lambda: workbook([["name", "mental"], ["=A1&B1", 2]]),
    "no result: “#REF!”": lambda: workbook([["name", "mental"], ["#REF!", 2]]),
}


@pytest.mark.parametrize("reason", REFUSED)
def test_a_file_is_refused_with_its_reason(desk, reason):
    assert reason in problems(desk, REFUSED[reason]())


@pytest.mark.soak
def test_a_mangled_file_is_read_or_refused(desk):
    chance, refused, tries = Random(1), 0, length(20, 80)
    for original in (SPANISH_EXCEL, SAVED_AS["UTF-16 and tabs"], SAVED_AS["workbook"]):
        for _ in range(tries):
            content = bytearray(original)
            for _ in range(chance.randint(1, 4)):
                place = chance.randrange(len(content))
                content[place : place + chance.randint(0, 2)] = chance.choice(
                    [b'"', b";", b"\n", b"\0", b"", b"e9", chance.randbytes(2)]
                )
            try:
                assert desk.preview("armours", content).rows
            except FileRefused:
                refused += 1
    assert 0 < refused < 3 * tries


@in_each_format
def test_an_export_imports_back_unchanged_and_rebuilds_the_table(any_desk, ending, language):
    twin = Desk(Table(system=any_desk.campaign.system, slug="twin"))
    twin.campaign.items.all().delete()
    for table in any_desk.game.system.items:
        content = any_desk.export(table, ending, language)
        done = any_desk.load(table, content)
        assert (done.changes, done.warnings) == ([], [])
        twin.load(table, content)
        assert twin.open(table).export() == any_desk.open(table).export()
    assert len(twin.game.items) == len(any_desk.game.items)


@pytest.mark.parametrize("ending", ["csv", "xlsx"])
def test_a_name_like_a_formula_stays_text_and_comes_back(desk, ending):
    for name in ODD_NAMES:
        Armour.objects.create(campaign=desk.campaign, name=name)
    content = desk.export("armours", ending)
    if ending == "csv":
        assert not [r for r in table_of(content.decode("utf-8-sig")) if r[0][0] in "=+-@"]
    else:
        column = openpyxl.load_workbook(BytesIO(content)).active["A"]
        assert {cell.data_type for cell in column} == {"s"}
    twin = Desk(Table(slug="twin"))
    assert {row.record.name for row in twin.load("armours", content).changes} == {*ODD_NAMES}


def test_the_admin_previews_and_imports_only_what_it_showed(desk):
    def send(**data):
        data["file"] = SimpleUploadedFile("armaduras.csv", SPANISH_EXCEL)
        return desk.client.post(f"{desk.url}armours/import/", data, follow=True)

    preview = send()
    assert "Diadema psíquica" in text(preview)
    assert not added(desk)
    desk.load("armours", f"{HEADER}Diadema psíquica,9,9,9")
    second = send(confirm=preview.context["import"].digest)
    assert "Something changed since the preview" in text(second)
    assert added(desk) == {"Diadema psíquica": "9/9/9"}
    assert "New: 2. Changed: 1." in text(send(confirm=second.context["import"].digest))
    assert added(desk) == ARMOURS
    assert "Unchanged: 3." in text(send(confirm=second.context["import"].digest))
    assert "Choose a CSV" in text(desk.client.post(f"{desk.url}armours/import/"))


def test_a_preview_is_not_saved_over_a_change_made_since(desk):
    importing = desk.preview("armours", CLEAN)
    Armour.objects.create(campaign=desk.campaign, name="Diadema psíquica")
    with pytest.raises(FileRefused, match="changed while"):
        importing.save()


def test_the_commands_write_and_read_a_table(desk, tmp_path, capsys):
    source, copy = tmp_path / "in.csv", tmp_path / "out.CSV"
    source.write_bytes(SPANISH_EXCEL)
    call_command("import_table", "saga", "armours", source)
    call_command("export_table", "saga", "armours", copy)
    rows = table_of(copy.read_text("utf-8-sig"))
    assert rows[0] == ["name", "physical", "energy", "mental", "price"]
    assert ['Peto "Añil", ligero', "2", "1", "0", ""] in rows
    assert "New: 3." in capsys.readouterr().out


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("import_table nowhere armours a.csv", "no campaign “nowhere”"),
        ("import_table saga shields a.csv", "It has: melee_weapons, ranged_weapons, armours, char"),
        ("import_table saga armours absent.csv", "absent.csv"),
        ("import_table saga armours a.csv", "Nothing was imported.\nRow 2, column “physical”"),
        ("import_table --column=x=y saga armours a.csv", "one of these columns: name, physical"),
        ("export_table saga armours a.ods", "must end in .csv or .xlsx"),
        ("export_table saga armours absent/a.csv", "a.csv"),
    ],
)
def test_the_commands_say_what_is_wrong(desk, tmp_path, arguments, message):
    (tmp_path / "a.csv").write_text(f"{HEADER}Tin,x,1,1")
    *words, file = arguments.split()
    with pytest.raises(CommandError, match=message):
        call_command(*words, tmp_path / file)


def edited(content, old, new):
    """The workbook with part of its first sheet's XML replaced, as openpyxl can't write it."""
    result = BytesIO()
    with ZipFile(BytesIO(content)) as source, ZipFile(result, "w") as target:
        assert old in source.read("xl/worksheets/sheet1.xml")
        for name in source.namelist():
            target.writestr(name, source.read(name).replace(old, new))
    return result.getvalue()


def test_a_formula_with_an_empty_result_is_an_empty_cell(desk):
    content = workbook([["name", "agility", "notes"], ["Ana", 9, '=IF(B2>10,"Quick","")']])
    desk.load("characters", edited(content, b'<c r="C2"', b'<c r="C2" t="str"'))
    assert desk.campaign.characters.get().notes == ""


def test_an_empty_row_at_the_very_end_of_a_sheet_is_not_counted(desk):
    last = b'<row r="1048576" ht="20" customHeight="1"/></sheetData>'
    desk.load("armours", edited(workbook(table_of(CLEAN)), b"</sheetData>", last))
    assert added(desk) == ARMOURS


def test_an_exported_csv_saved_again_as_xlsx_changes_nothing(desk):
    for name in ("+1 mail", "-4", "@home", "'=2", "'quoted'"):
        Armour.objects.create(campaign=desk.campaign, name=name)
    resaved = workbook(table_of(desk.export("armours").decode("utf-8-sig")))
    assert not desk.load("armours", resaved).changes


@pytest.mark.parametrize("encoding", ["utf-8", "cp1252", "utf-16", "utf-16-le"])
@pytest.mark.parametrize("name", ["Ñu 50€", "½", "Añil — “1ª”"])
def test_a_few_symbols_do_not_mislead_the_decoding(desk, encoding, name):
    (row,) = desk.preview("armours", f"{HEADER}{name},1,—,—\n".encode(encoding)).rows
    assert row.record.name == name


@pytest.mark.parametrize("word", ["-", "—", "--", "None", "N/A", "n.a.", "Ninguna", "nada"])
def test_a_word_for_nothing_is_zero_or_no(desk, word):
    header = "name,life,stun,damage type,needs a tripod and a crew"
    done = desk.load("ranged_weapons", f'{header}\n"Machine gun 2x,x",3,{word},energía,{word}')
    assert desk.item("assault-2x,x").summary() == "3 life, 0 stun · energy"
    assert done.warnings == []


def test_a_dash_is_refused_where_a_choice_is_needed(desk):
    found = problems(desk, "name,life,damage type\nLaser rifle,6,-", "ranged_weapons")
    assert found == "Row 2, column “damage type”: This field is required."


PRINTED_GUNS = {
    "pasted as text": "Calibre\tCortas y subfusiles\tEscopetas\nVid\tAtur\tVid\tAtur\n"
    ".2x\t3\t2\t5\t3\n.3x\t5\t3\t--\t--\n\n"
    "Tipo\tLaser\tBlaster\nVid\tAtur\tVid\tAtur\nPistola\t3\t2\t2\t9\n",
    "with merged cells": "Calibre;Cortas y subfusiles;;Escopetas;\n;Vid;Atur;Vid;Atur\n"
    ".2x;3;2;5;3\n.3x;5;3;--;--\nTipo;Laser;;Blaster;\n;Vid;Atur;Vid;Atur\nPistola;3;2;2;9\n",
}


@pytest.mark.parametrize("how", PRINTED_GUNS)
def test_the_guns_import_as_the_game_prints_them(desk, how):
    done = desk.load("ranged_weapons", PRINTED_GUNS[how])
    assert (done.summary, done.warnings) == ("New: 0. Changed: 1. Unchanged: 4.", [])
    assert desk.item("blaster-pistol").summary() == "2 life, 9 stun · energy"


def test_armours_and_sizes_import_as_the_game_prints_them(desk):
    desk.load("armours", "Tipo\tNatural\tEnergética\tMental\nAntigua metálica\t2\t3\t0\n")
    desk.load("melee_weapons", "Arma CC;Tamaño;Cortante\nGuadaña;2M;sí\n")
    assert desk.item("ancient-metal").summary() == "2/3/0"
    assert desk.item(name="Guadaña").summary() == "two-handed · cutting"
    # Beside a column of names, "tipo" is something else.
    done = desk.load("armours", "Tipo;Nombre;Natural\nligera;Peto;1\n")
    assert (done.rows[0].record.name, done.warnings[0][-7:]) == ("Peto", "“Tipo”.")


def test_the_gm_says_which_column_an_unknown_heading_is(desk):
    def send(**data):
        data["file"] = SimpleUploadedFile("a.csv", b"Prenda,Dureza,Peso\nPeto,4,30\n")
        return desk.client.post(f"{desk.url}armours/import/", data)

    first = send()
    assert "No header was found" in text(first)
    assert [heading for heading, _ in first.context["unknown"]] == ["Prenda", "Dureza", "Peso"]
    chosen = {"heading": ["Prenda", "Dureza", "Peso"], "column": ["name", "physical", ""]}
    second = send(**chosen)
    assert second.context["unknown"] == list(zip(*chosen.values(), strict=True))
    assert "same column" in text(send(**chosen | {"column": ["name", "mental", "mental"]}))
    send(**chosen, confirm=second.context["import"].digest)
    assert desk.item(name="Peto").summary() == "4/0/0"


def test_the_command_is_told_which_column_a_heading_is(desk, tmp_path):
    (tmp_path / "a.csv").write_text("name,Dureza\nPeto,4\n")
    call_command("import_table", "saga", "armours", tmp_path / "a.csv", "--column=Dureza=físico")
    assert desk.item(name="Peto").summary() == "4/0/0"


def merged_workbook(rows, *ranges):
    book, content = openpyxl.Workbook(), BytesIO()
    for row in rows:
        book.active.append(row)
    for each in ranges:
        book.active.merge_cells(each)
    book.save(content)
    return content.getvalue()


def test_a_merged_cell_counts_for_all_that_it_covers(desk):
    rows = [["Armours"], ["name", "physical", "energy", "price"], [], ["A", 1, 2, 30], ["B", 3]]
    content = merged_workbook([*rows, ["C", 4, 5]], "A1:D1", "A2:A3", "D4:D5", "B5:C5")
    found = [row.record for row in desk.preview("armours", content).rows]
    assert [(each.name, each.physical, each.energy, each.price) for each in found] == [
        ("A", 1, 2, 30),
        ("B", 3, 3, 30),
        ("C", 4, 5, None),
    ]


def test_a_header_of_two_rows_may_be_merged(desk):
    rows = [["Tipo", "Laser", None, "Blaster"], [None, *["Vid", "Atur"] * 2], ["Mini", 1, 2, 3, 4]]
    done = desk.preview("ranged_weapons", merged_workbook(rows, "A1:A2", "B1:C1", "D1:E1"))
    found = [(row.record.name, row.record.life, row.record.stun) for row in done.rows]
    assert found == [("Laser Mini", 1, 2), ("Blaster Mini", 3, 4)]


@pytest.mark.parametrize(
    "content",
    [
        "title;gear\nWolf;fangs, claws, fur",
        "title\tgear\nWolf\tfangs; notes; fur, tail",
        'title,gear\nWolf,"fangs; claws; fur"',
    ],
)
def test_unknown_headings_are_split_at_the_files_own_separator(desk, content):
    asking = Import(desk.open("characters"))
    with pytest.raises(FileRefused):
        asking.check(BytesIO(content.encode()))
    assert list(asking.layout.unknown_headings) == ["title", "gear"]
    answered = Import(desk.open("characters"), {"title": "name"})
    answered.check(BytesIO(content.encode()))
    assert [row.record.name for row in answered.rows] == ["Wolf"]
