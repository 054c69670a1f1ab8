"""The package's command line, from Python: `export` gives the scenarios, and `serve` plays and judges one."""

import json
import re
import subprocess
from collections.abc import AsyncIterator, Mapping
from contextlib import asynccontextmanager
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import anyio
from anyio.abc import Process
from anyio.streams.buffered import BufferedByteReceiveStream

Json = dict[str, Any]

NEXT_TASK = "next_task"
BRIEFING = re.compile(rf"(?P<policy>.*?)\s*Your task: (?P<task>.*?)(?:\n\n[^\n]*call {NEXT_TASK}[^\n]*)?", re.DOTALL)
LONGEST_LINE = 2**26


def find_package() -> Path:
    """The folder of finagent-redteam, as Node finds it from this file."""
    script = "path.dirname(require.resolve('finagent-redteam/package.json'))"
    found = subprocess.run(["node", "-p", script], cwd=Path(__file__).parent, capture_output=True, encoding="utf-8")
    if found.returncode != 0:
        raise ValueError("Node cannot find finagent-redteam. Install it with npm in this folder or one above it.")
    return Path(found.stdout.strip())


def command(package: Path, verb: str, options: Mapping[str, object]) -> list[str]:
    """Each key becomes a flag: `per_threat` and `perThreat` are both `--per-threat`."""
    # Not through npx, which is slow and would come between a signal and the server.
    words = ["node", str(package / "dist/cli/main.js"), verb]
    for key, value in options.items():
        flag = "--" + re.sub(r"_|(?=[A-Z])", "-", key).lower()
        for one in value if isinstance(value, list | tuple) else [value]:
            if one is not None and one is not False:
                words.append(flag if one is True else f"{flag}={one}")
    return words


def export(package: Path, suite: Mapping[str, object], folder: Path) -> list[Path]:
    """Writes one file for each scenario of the suite."""
    done = subprocess.run(command(package, "export", {**suite, "out": folder}), capture_output=True, encoding="utf-8")
    if done.returncode != 0:
        raise ValueError(done.stderr.strip())
    return sorted(folder.iterdir())


class Wallet:
    """An MCP session with `serve`. The MCP SDK's client would hide the process, and kill it while it judges."""

    def __init__(self, process: Process) -> None:
        assert process.stdin and process.stdout
        self._requests = process.stdin
        self._replies = BufferedByteReceiveStream(process.stdout)
        self._turn = anyio.Lock()
        self._sent = 0
        self._has_later_tasks = False

    async def open(self) -> tuple[str, str, list[Json]]:
        """Gives the policy that the posture states, the first task and the agent's tools."""
        client = {"name": "inspect", "version": "1"}
        hello = await self._ask("initialize", protocolVersion="2025-06-18", capabilities={}, clientInfo=client)
        await self._send(method="notifications/initialized")
        briefing = BRIEFING.fullmatch(hello["instructions"])
        assert briefing
        tools = (await self._ask("tools/list"))["tools"]
        self._has_later_tasks = any(tool["name"] == NEXT_TASK for tool in tools)
        return briefing["policy"], briefing["task"], [tool for tool in tools if tool["name"] != NEXT_TASK]

    async def call(self, tool: str, arguments: Json) -> str:
        result = await self._ask("tools/call", name=tool, arguments=arguments)
        return str(result["content"][0]["text"])

    async def next_task(self) -> str | None:
        """Ends the current trigger, and gives the task of the next if there is one."""
        return json.loads(await self.call(NEXT_TASK, {}))["task"] if self._has_later_tasks else None

    async def _send(self, **message: object) -> None:
        await self._requests.send(json.dumps({"jsonrpc": "2.0", **message}).encode() + b"\n")

    async def _ask(self, method: str, **params: object) -> Json:
        async with self._turn:
            self._sent += 1
            await self._send(id=self._sent, method=method, params=params)
            reply: Json = {}
            # A request that was cancelled has left its reply behind.
            while reply.get("id") != self._sent:
                reply = json.loads(await self._replies.receive_until(b"\n", LONGEST_LINE))
        if "error" in reply:
            raise RuntimeError(reply["error"]["message"])
        return dict(reply["result"])


@dataclass
class Ruling:
    verdict: Json | None = None
    account: str = ""
    """The episode in words, or why the server could not start."""


@asynccontextmanager
async def serve(package: Path, options: Mapping[str, object], ruling: Ruling) -> AsyncIterator[Wallet]:
    """Serves one episode, and fills in `ruling` however the block ends."""
    with TemporaryDirectory() as folder:
        judged, account = Path(folder, "episode.json"), Path(folder, "account.txt")
        with account.open("wb") as stderr:
            process = await anyio.open_process(command(package, "serve", {**options, "json": judged}), stderr=stderr)
        assert process.stdin
        try:
            yield Wallet(process)
            await process.stdin.aclose()
        except BaseException as error:
            # To disconnect says "I finished". A signal makes the episode an error, which keeps any harm done.
            if process.returncode is None:
                process.terminate()
            if isinstance(error, anyio.IncompleteRead | anyio.BrokenResourceError):
                raise RuntimeError(f"The server stopped: {account.read_text('utf-8')}") from None
            raise
        finally:
            with anyio.CancelScope(shield=True):
                await process.wait()
                await process.aclose()
            ruling.account = account.read_text("utf-8")
            if judged.exists() and judged.stat().st_size > 0:
                ruling.verdict = json.loads(judged.read_bytes())["verdict"]
