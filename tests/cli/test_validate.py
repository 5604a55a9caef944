from xml.etree import ElementTree

CASE = "plates/14"


def test_list_takes_the_beginning_of_a_name(cruor):
    assert cruor("validate", "--list", "film").stdout.split() == ["film/1", "film/14"]


def test_bad_input_writes_nothing(cruor):
    assert 'nearest known case is "pool"' in cruor("validate", "pol", status=2).stderr
    cruor("validate", CASE, "--instruction-set", "none", status=2)
    assert not (cruor.folder / "out").exists()


def test_a_case_prints_its_rows_and_replaces_only_its_own_plot(cruor):
    for _ in range(2):
        rows = cruor("validate", CASE, "--coarse").stdout.splitlines()[1:-1]
        assert rows
        assert all(row.startswith(CASE) and " pass " in row for row in rows)
    plot = cruor.folder / "out/validate/plots/plates_14.svg"
    assert "exact" in ElementTree.parse(plot).getroot().itertext()

    plot.write_text("edited")
    cruor("validate", CASE, "--coarse", status=2)
    assert plot.read_text() == "edited"
