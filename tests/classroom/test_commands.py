import nbformat
from nbformat.sign import NotebookNotary

from teachlib.classroom import course
from teachlib.cli import main


def test_lab_copies_trusts_and_never_overwrites(tmp_path, monkeypatch):
    opened = []
    monkeypatch.setenv("JUPYTER_DATA_DIR", str(tmp_path / "jupyter"))
    monkeypatch.setattr(course, "open_lab", lambda *arguments: opened.append(arguments))
    (folder := tmp_path / "我的 course").mkdir()
    nbformat.write(mine := nbformat.v4.new_notebook(), folder / "00_start_here.ipynb")
    assert main(["lab", "--no-browser", str(folder), "--port", "9999"]) == 0
    assert opened == [(folder, ["--no-browser", "--port", "9999"])]
    assert nbformat.read(folder / "00_start_here.ipynb", 4) == mine
    assert len(list(folder.rglob("*.ipynb"))) == 14 and not (folder / "instructor").exists()
    trusted = NotebookNotary().check_signature
    assert trusted(nbformat.read(folder / "05_province_gdp.ipynb", 4)) and not trusted(mine)
    main(["lab", str(folder), "--instructor"])
    assert len(list(folder.glob("instructor/*.ipynb"))) == 4


def test_export_takes_a_teachers_copy_and_leaves_out_solutions(tmp_path):
    text = "# 第一课\n$a<b$ and $\\text{<i>}$ [next](two.ipynb)"
    for name, source in ("one", text), ("two", "BEGIN SOLUTION\nsecret\nEND SOLUTION"):
        notebook = nbformat.v4.new_notebook(cells=[nbformat.v4.new_markdown_cell(source)])
        nbformat.write(notebook, tmp_path / f"{name}.ipynb")
    command = ["export", str(tmp_path), "--out", str(site := tmp_path / "site")]
    assert main(command) == main(command) == 0
    page = (site / "one.html").read_text("utf-8")
    assert "<math" in page and 'href="two.html"' in page and "@font-face" in page
    assert not (site / "two.html").exists()
    (site / "index.html").write_text("my own page", "utf-8")
    assert main(command) == 1 and (site / "index.html").read_text("utf-8") == "my own page"


def test_refresh_leaves_a_failing_notebook_as_it_was(tmp_path, capsys):
    nbformat.write(
        nbformat.v4.new_notebook(cells=[nbformat.v4.new_code_cell("1/0")]),
        path := tmp_path / "n.ipynb",
    )
    before = path.read_bytes()
    assert main(["refresh", str(tmp_path)]) == 1 and path.read_bytes() == before
    assert "ZeroDivisionError" in capsys.readouterr().err
