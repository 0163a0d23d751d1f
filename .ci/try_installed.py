"""Try the installed commands in a folder with a space and Chinese in its name."""

import os
import subprocess
import sys
import tempfile
from pathlib import Path

import teachlib as tl

sys.path.insert(0, str(Path(__file__).parents[1] / "tests"))
from browser.lab import jupyterlab  # noqa: E402

assert Path(tl.__file__).is_relative_to(sys.prefix), tl.__file__
command = Path(sys.executable).with_name("teachlib")
with tempfile.TemporaryDirectory(prefix="我的 course ") as name:
    os.chdir(folder := Path(name))
    for arguments in (
        ["cluster", tl.data_path("untidy"), "--language", "zh", "--out", "results"],
        ["export", "--out", "site"],
    ):
        subprocess.run([command, *arguments], check=True, stdout=subprocess.DEVNULL)
    assert len(list(folder.glob("results/*"))) == 4 and len(list(folder.glob("site/*"))) == 11
    with jupyterlab(folder) as lab:
        assert len(list(lab.folder.rglob("*.ipynb"))) == 14
    os.chdir(folder.parent)
print("The installed commands work.")
