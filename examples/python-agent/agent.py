"""An agent in Python that honours a project's hooks. Run: python3 examples/python-agent/agent.py"""

import itertools
import json
import os
import shutil
import subprocess
import tempfile
from pathlib import Path

EXAMPLES = Path(__file__).resolve().parent.parent
HOOKWRIGHT = ["node", EXAMPLES.parent / "dist/cli.js"]  # Once it is installed: ["hookwright"]

# How hooks that were written for Claude Code are to see this agent's tools.
MAPPING = {
    "read_file": {"name": "Read", "fields": {"path": "file_path"}},
    "write_file": {"name": "Write", "fields": {"path": "file_path", "text": "content"}},
}

# The model's replies: words, or a list of tool calls. The last two are reached only if a Stop hook objects.
SCRIPT = iter([
    [("write_file", {"path": "demo/.env", "text": "GREETING=hello\n"}),
     ("write_file", {"path": "demo/hello.sh", "text": "echo hello\n"})],
    [("read_file", {"path": "demo/hello.sh"})],
    "The script is written.",
    [("write_file", {"path": "demo/CHANGES.md", "text": "Added hello.sh.\n"})],
    "The script is written, and the change is described.",
])


def say(speaker, text):
    print(speaker.ljust(9) + text.strip().replace("\n", "\n" + " " * 9))


def read_file(path):
    return Path(path).read_text()


def write_file(path, text):
    Path(path).parent.mkdir(parents=True, exist_ok=True)
    Path(path).write_text(text)
    return f"Wrote {path}."


TOOLS = {"read_file": read_file, "write_file": write_file}


class Session:
    """One conversation on a running `hookwright rpc`, with one request at a time."""

    def __init__(self, server, **options):
        self.server = server
        self.ids = itertools.count(1)
        self.handle = self.request("session.open", options)["session"]

    def call(self, method, **params):
        return self.request(f"session.{method}", {"session": self.handle, **params})

    def request(self, method, params):
        request = {"jsonrpc": "2.0", "id": next(self.ids), "method": method, "params": params}
        print(json.dumps(request), file=self.server.stdin, flush=True)
        for message in map(json.loads, self.server.stdout):
            if message.get("method") == "session.notice":
                say("hook", message["params"]["text"])
            elif "error" in message:
                raise RuntimeError(message["error"]["data"])
            elif "result" in message:
                return message["result"]
        raise RuntimeError("hookwright rpc has exited.")


def run_tool(session, name, arguments):
    pending = session.call("beforeTool", name=name, input=arguments)
    if not pending["proceed"]:
        return pending["result"]
    try:
        # A hook may have rewritten the input.
        returned = {"output": TOOLS[name](**pending["input"])}
    except Exception as error:
        returned = {"error": str(error)}
    return session.call("afterTool", pending=pending, **returned)


def run_turn(session, prompt):
    """Each step says whether to call the model, and with what context."""
    answer = ""
    step = session.call("submitPrompt", prompt=prompt)
    news = [prompt]
    while step["proceed"]:
        for text in filter(None, [*news, step["context"]]):
            say("to model", text)
        reply = next(SCRIPT)  # A real agent adds the news to its messages, and calls its model.
        if isinstance(reply, str):
            answer, news = reply, []
            step = session.call("finishTurn", lastMessage=reply)
        else:
            results = [run_tool(session, name, arguments) for name, arguments in reply]
            news = [result["text"] for result in results]
            step = session.call("finishBatch", results=results)
    return answer


with tempfile.TemporaryDirectory() as scratch:
    os.chdir(shutil.copytree(EXAMPLES / "shared/project", Path(scratch, "project")))
    with subprocess.Popen([*HOOKWRIGHT, "rpc"], stdin=subprocess.PIPE, stdout=subprocess.PIPE, encoding="utf-8") as server:
        # The demo gets an empty home, so that no hook of yours runs.
        session = Session(server, trusted=True, tools=MAPPING, homeDir=scratch)
        say("answer", run_turn(session, "Write demo/hello.sh, which greets the user."))
        session.call("end")
