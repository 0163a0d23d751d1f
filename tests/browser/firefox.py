"""Drive the system's Firefox by WebDriver BiDi. Playwright drives only a build of its own."""

import json
import shutil
import subprocess
import time
from contextlib import closing, contextmanager

import websocket

PAGE_DOWN = "\ue00f"


def find_firefox():
    return shutil.which("firefox") or shutil.which("firefox-esr")


class Firefox:
    def __init__(self, socket):
        self.socket = socket
        self.call("session.new", capabilities={})
        self.tab = self.call("browsingContext.create", type="tab")["context"]

    def call(self, method, **params):
        self.socket.send(json.dumps({"id": 1, "method": method, "params": params}))
        reply = json.loads(self.socket.recv())
        assert reply["type"] == "success", reply
        return reply["result"]

    def goto(self, url):
        self.call("browsingContext.navigate", context=self.tab, url=url, wait="complete")

    def evaluate(self, expression):
        """The value of a JavaScript expression that gives a number, a string or a truth value."""
        target = {"context": self.tab}
        done = self.call("script.evaluate", expression=expression, target=target, awaitPromise=True)
        assert done["type"] == "success", done
        return done["result"].get("value")

    def wait_for(self, condition):
        for _ in range(300):
            if self.evaluate(f"Boolean({condition})"):
                return
            time.sleep(0.1)
        raise TimeoutError(condition)

    def press(self, key):
        strokes = [{"type": "keyDown", "value": key}, {"type": "keyUp", "value": key}]
        keyboard = {"type": "key", "id": "keyboard", "actions": strokes}
        self.call("input.performActions", context=self.tab, actions=[keyboard])


@contextmanager
def firefox(profile):
    command = [find_firefox(), "--headless", "--profile", profile, "--remote-debugging-port=0"]
    with subprocess.Popen(command, stderr=subprocess.PIPE, text=True) as process:
        try:
            announcement = next(line for line in process.stderr if "BiDi listening on" in line)
            address = f"{announcement.split()[-1]}/session"
            socket = websocket.create_connection(address, timeout=60, suppress_origin=True)
            with closing(socket):
                yield Firefox(socket)
        finally:
            process.terminate()
