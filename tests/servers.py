"""Servers that the tests start on loopback."""

import json
import os
import shutil
import socket
import subprocess
import tempfile
import threading
from contextlib import contextmanager
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as listener:
        return listener.getsockname()[1]


@contextmanager
def postgres_server():
    initdb = shutil.which("initdb") or max(Path("/usr/lib/postgresql").glob("*/bin/initdb"))
    programs, port = Path(initdb).resolve().parent, free_port()
    # PostgreSQL refuses to run as root.
    user = "nobody" if os.geteuid() == 0 else None
    with tempfile.TemporaryDirectory() as folder:
        if user:
            shutil.chown(folder, user)

        def run(program, *arguments):
            command = [programs / program, "-D", f"{folder}/data", *arguments]
            subprocess.run(command, user=user, cwd=folder, check=True, stdout=subprocess.DEVNULL)

        run("initdb", "--auth=trust", "--username=tieout", "--encoding=UTF8", "--locale=C", "--no-sync")
        options = f"-h 127.0.0.1 -p {port} -k {folder} -c fsync=off"
        run("pg_ctl", "-w", "-l", f"{folder}/log", "-o", options, "start")
        try:
            yield f"postgresql+psycopg://tieout@127.0.0.1:{port}"
        finally:
            run("pg_ctl", "-w", "-m", "immediate", "stop")


class ScriptedModel(ThreadingHTTPServer):
    """Speaks vLLM's protocol, ignores the grammar, and finds every text equally fluent."""

    def __init__(self):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.url = f"http://127.0.0.1:{self.server_port}"
        self.reply = lambda draft: [draft]
        self.logprob = lambda text: -1.0
        self.finish_reason = "stop"
        self.statuses = []
        self.requests = []
        self.hangs_up = lambda: False
        threading.Thread(target=self.serve_forever, kwargs={"poll_interval": 0.01}, daemon=True).start()

    @property
    def chats(self):
        return sum("chat" in path for path, _ in self.requests)

    def answer(self, path, body):
        self.requests.append((path, body))
        if path == "/v1/models":
            return {"data": [{"id": "scripted"}]}
        usage = {"prompt_tokens": 10, "completion_tokens": 5}
        if path == "/v1/completions":
            scores = (
                {"text_offset": list(range(len(text))), "token_logprobs": [self.logprob(text)] * len(text)}
                for text in body["prompt"]
            )
            return {"usage": usage, "choices": [{"index": i, "logprobs": s} for i, s in enumerate(scores)]}
        replies = self.reply(body["messages"][-1]["content"])
        choices = [{"message": {"content": text}, "finish_reason": self.finish_reason} for text in replies]
        return {"usage": usage, "choices": choices}


class _Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        body = json.loads(self.rfile.read(int(self.headers.get("Content-Length", 0))) or "null")
        if self.server.hangs_up():
            return
        status = self.server.statuses.pop(0) if self.server.statuses else 200
        reply = json.dumps(self.server.answer(self.path, body) if status == 200 else {"error": "no"}).encode()
        self.send_response(status)
        self.send_header("Content-Length", str(len(reply)))
        self.end_headers()
        self.wfile.write(reply)

    do_GET = do_POST

    def log_message(self, *arguments):
        pass
