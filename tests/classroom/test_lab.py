import json

import nbformat
import pytest
from browser.lab import jupyterlab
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
    assert len(list(folder.rglob("*.ipynb"))) == 15 and not (folder / "instructor").exists()
    trusted = NotebookNotary().check_signature
    assert trusted(nbformat.read(folder / "05_province_gdp.ipynb", 4)) and not trusted(mine)
    main(["lab", str(folder), "--instructor"])
    assert len(list(folder.glob("instructor/*.ipynb"))) == 4


@pytest.mark.parametrize(
    "settings",
    [
        ["ServerApp.root_dir", "ServerApp.preferred_dir"],
        ["FileContentsManager.root_dir", "FileContentsManager.preferred_dir"],
        ["ServerApp.notebook_dir", "NotebookApp.notebook_dir"],
    ],
)
def test_lab_finds_the_course_whatever_folder_the_users_settings_name(settings, tmp_path):
    (elsewhere := tmp_path / "elsewhere").mkdir()
    (tmp_path / "config").mkdir()
    config = {}
    for setting in settings:
        application, name = setting.split(".")
        config.setdefault(application, {})[name] = str(elsewhere)
    for name in "jupyter_server_config.json", "jupyter_lab_config.json":
        (tmp_path / "config" / name).write_text(json.dumps(config), "utf-8")
    with jupyterlab(tmp_path) as lab:
        assert course.FIRST_LESSON in lab.contents()
