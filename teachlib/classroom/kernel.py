"""A fresh Jupyter kernel that runs one cell at a time, and outlives whatever a cell does."""

import os
import queue
import subprocess
import sys
import tempfile
import time
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from jupyter_client import KernelManager
from jupyter_client.kernelspec import KernelSpec
from nbformat import NotebookNode
from nbformat.v4 import output_from_msg

MOST_OUTPUT = 20_000_000  # characters from one cell
OUTPUTS = ("stream", "display_data", "execute_result")
WIDGET = "application/vnd.jupyter.widget-view+json"


class Died(Exception):
    """The kernel stopped, or had to be stopped."""


@dataclass
class Ran:
    outputs: list[NotebookNode] = field(default_factory=list)
    problem: str = ""


class ThisPython(KernelManager):
    """Starts the Python that teachlib is installed in, whatever kernels the user has set up."""

    @property
    def kernel_spec(self) -> KernelSpec:
        launch = [sys.executable, "-m", "ipykernel_launcher", "-f", "{connection_file}"]
        return KernelSpec(argv=[*launch, "--HistoryManager.enabled=False"], language="python")


class Kernel:
    def __init__(self, folder: Path, environment: dict[str, str] | None = None) -> None:
        self._sockets = tempfile.TemporaryDirectory()
        # Where there are socket files, kernels that start together cannot pick the same port.
        where = {} if os.name == "nt" else {"transport": "ipc", "ip": f"{self._sockets.name}/k"}
        self.manager = ThisPython(**where)
        quiet = {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}
        self.manager.start_kernel(cwd=str(folder), env=environment or dict(os.environ), **quiet)
        self.client = self.manager.blocking_client()
        self.client.start_channels(stdin=False, hb=False, control=False)
        self.client.wait_for_ready(timeout=120)

    def __enter__(self) -> "Kernel":
        return self

    def __exit__(self, *_: Any) -> None:
        self.client.stop_channels()
        self.manager.shutdown_kernel(now=True)
        self._sockets.cleanup()

    def run(self, code: str, seconds: float) -> Ran:
        request = self.client.execute(code, allow_stdin=False, stop_on_error=False)
        ran, size, deadline, stopped = Ran(), 0, time.monotonic() + seconds, ""
        while True:
            if not stopped and (time.monotonic() > deadline or size > MOST_OUTPUT):
                stopped = (
                    "a flood of output" if size > MOST_OUTPUT else f"running over {seconds:g} s"
                )
                self.manager.interrupt_kernel()
                deadline = time.monotonic() + 3
            elif stopped and time.monotonic() > deadline:
                raise Died(f"stopped for {stopped}")
            try:
                message = self.client.get_iopub_msg(timeout=0.1)
            except queue.Empty:
                if not self.manager.is_alive():
                    raise Died("the kernel died") from None
                continue
            kind, content = message["msg_type"], message["content"]
            if message["parent_header"].get("msg_id") != request:
                continue
            if kind == "status" and content["execution_state"] == "idle":
                return Ran(ran.outputs, f"stopped for {stopped}") if stopped else ran
            if kind == "error":
                ran.problem = f"{content['ename']}: {content['evalue']}"[:300]
            elif kind in OUTPUTS and (size := size + len(str(content))) <= MOST_OUTPUT:
                _keep(ran.outputs, output_from_msg(message))


def _keep(outputs: list[NotebookNode], output: NotebookNode) -> None:
    # Without its kernel a widget shows an error, so store only the still picture after it.
    output.get("data", {}).pop(WIDGET, None)
    if output.output_type == "stream" and outputs and outputs[-1].get("name") == output.name:
        outputs[-1].text += output.text
    else:
        outputs.append(output)
