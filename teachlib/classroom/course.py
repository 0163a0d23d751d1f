"""The shipped course: copy it to a working folder, and open JupyterLab there."""

import os
from importlib.resources import files
from pathlib import Path

import nbformat
from nbformat.sign import NotebookNotary

from ..files import write_whole

FIRST_LESSON = "00_start_here.ipynb"


def shipped() -> Path:
    return Path(str(files("teachlib.notebooks")))


def copy_course(folder: Path, instructor: bool = False) -> list[Path]:
    """Copy the notebooks that `folder` lacks, and return them. Nothing there is overwritten."""
    patterns = ["*.ipynb", "homework/*.ipynb", *(["instructor/*.ipynb"] if instructor else [])]
    copied, notary = [], NotebookNotary()
    for source in sorted(path for pattern in patterns for path in shipped().glob(pattern)):
        target = folder / source.relative_to(shipped())
        if os.path.lexists(target):
            continue
        target.parent.mkdir(parents=True, exist_ok=True)
        write_whole(target, source.read_bytes())
        # Jupyter runs a recording's script only in a trusted notebook. Trust ours alone.
        notary.sign(nbformat.read(source, as_version=4))
        copied.append(target)
    notary.store.close()
    return copied


def split_arguments(arguments: list[str]) -> tuple[list[str], list[str]]:
    """Ours and JupyterLab's. A bare word is our folder, unless it is an option's value."""
    from jupyter_server.serverapp import flags as server_flags
    from jupyterlab.labapp import LabApp

    flags = {*LabApp.flags, *server_flags}
    ours: list[str] = []
    theirs: list[str] = []
    is_value = False
    for word in arguments:
        is_option = word.startswith("-") and word != "--instructor"
        (theirs if is_option or (is_value and not word.startswith("-")) else ours).append(word)
        is_value = is_option and "=" not in word and word.lstrip("-") not in flags
    return ours, theirs


def open_lab(folder: Path, arguments: list[str]) -> None:
    """Run JupyterLab until it is shut down, with its own loopback and token defaults."""
    from jupyterlab.labapp import LabApp

    os.chdir(folder)
    defaults = {"--LabApp.default_url": f"/lab/tree/{FIRST_LESSON}"}
    if hasattr(os, "geteuid") and os.geteuid() == 0:  # as in a container
        defaults["--ServerApp.allow_root"] = "True"
    given = {
        argument.split("=")[0].replace("--allow-root", "--ServerApp.allow_root")
        for argument in arguments
    }
    ours = [f"{name}={value}" for name, value in defaults.items() if name not in given]
    LabApp.launch_instance(argv=[*ours, *arguments])
