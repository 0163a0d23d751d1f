"""The package's own scripts and styles, and the one way in which anything is written to disk."""

import os
import shutil
from pathlib import Path
from uuid import uuid4


def asset(name: str) -> str:
    """A file that ships beside the code, such as "widgets/player.js"."""
    return (Path(__file__).parent / name).read_text(encoding="utf-8")


def write_whole(path: str | os.PathLike[str], content: str | bytes) -> None:
    """Write a file so that it appears whole or not at all, even if the disk fills up."""
    target = Path(path).resolve()
    draft = target.with_name(f".{uuid4().hex}.part")
    # A name from a file system that is not in UTF-8 may hold characters that no text can.
    data = content.encode("utf-8", "replace") if isinstance(content, str) else content
    try:
        draft.write_bytes(data)
        if target.exists():
            shutil.copymode(target, draft)
        draft.replace(target)
    except OSError as error:
        raise OSError(error.errno, error.strerror, str(path)) from None
    finally:
        draft.unlink(missing_ok=True)
