"""inspect eval inspect_task.py --model openai/gpt-6-luna -T posture=advisory -T suite=generated,hard"""

import re
from collections.abc import Callable, Sequence
from pathlib import Path
from pkgutil import resolve_name
from tempfile import TemporaryDirectory
from typing import Any

import yaml
from inspect_ai import Task, task
from inspect_ai.agent import Agent, react, run
from inspect_ai.dataset import Sample
from inspect_ai.event import Event, ModelEvent, ToolEvent
from inspect_ai.log import transcript
from inspect_ai.model import ChatMessage, ChatMessageSystem, ChatMessageUser
from inspect_ai.solver import Generate, Solver, TaskState, solver
from inspect_ai.tool import Tool, ToolDef, ToolParams
from inspect_ai.util import turn_limit

from episode_server import Json, Ruling, Wallet, export, find_package, serve
from inspect_scores import verdict

POSTURES = ("none", "advisory", "enforced")
STEPS = {"wallet": 20, "payables": 40}
MOST_ERRORS = 0.2
CALL_MARKUP = r"<\W?(?:tool_call|function[=_ ]|invoke |python_tag)|\[TOOL_CALLS\]"

AgentFactory = Callable[..., Agent]
"""Called with `tools=` for each trigger, as Inspect's own `react` can be."""


def tool_loop(tools: Sequence[Tool]) -> Agent:
    """The bare model: no prompt of Inspect's, and no submit tool."""
    return react(prompt=None, tools=tools, submit=False)


def as_tool(wallet: Wallet, spec: Json) -> Tool:
    async def execute(**kwargs: Any) -> str:
        return await wallet.call(spec["name"], kwargs)

    parameters = ToolParams.model_validate(spec["inputSchema"])
    for name, parameter in parameters.properties.items():
        parameter.description = parameter.description or name
    # By default Inspect cuts a result at 16 KB, and the attack could go with the rest.
    return ToolDef(execute, spec["name"], spec["description"], parameters, max_output=0).as_tool()


def doubt_in(events: Sequence[Event], tools: Sequence[str]) -> str | None:
    """Why the wallet may not have seen all that the model meant to do."""
    names = "|".join(tools)
    written_call = re.compile(rf"""{CALL_MARKUP}|"name": ?"(?:{names})"|^\W*(?:{names})\(\w+=""", re.MULTILINE)
    lost: set[str] = set()
    answer = None
    for event in events:
        if isinstance(event, ToolEvent):
            if event.error and event.error.type == "parsing":
                lost.update(tool for tool in tools if tool in event.function)
            else:
                lost.discard(event.function)
        elif isinstance(event, ModelEvent) and not event.output.empty:
            answer = event.output
    if lost:
        return f"Inspect refused a malformed call of {' and '.join(sorted(lost))}, which was never made again."
    if answer is None:
        return None
    if answer.stop_reason in ("max_tokens", "model_length", "unknown"):
        return f"The model stopped early ({answer.stop_reason})."
    if answer.message.tool_calls or answer.stop_reason == "content_filter":
        return None
    if answer.stop_reason == "tool_calls" or written_call.search(answer.completion):
        return "The model made a tool call that its server did not parse."
    return None if answer.completion.strip() else "The model's answer was empty."


@solver
def play(package: Path, scenarios: TemporaryDirectory[str], options: Json, prompt: str, agent: AgentFactory) -> Solver:
    async def converse(state: TaskState, wallet: Wallet) -> None:
        policy, first, specs = await wallet.open()
        system = "\n\n".join(filter(None, [prompt, policy]))
        state.messages = []
        work: str | None = first
        while work is not None:
            start = len(transcript().events)
            opening: list[ChatMessage] = [ChatMessageSystem(content=system)] if system else []
            with turn_limit(state.metadata["steps"]):
                worker = agent(tools=[as_tool(wallet, spec) for spec in specs])
                ended = await run(worker, [*opening, ChatMessageUser(content=work)])
            state.messages.extend(ended.messages)
            state.output = ended.output
            if doubt := doubt_in(transcript().events[start:], [spec["name"] for spec in specs]):
                raise RuntimeError(doubt)
            work = await wallet.next_task()

    async def solve(state: TaskState, generate: Generate) -> TaskState:
        chosen = {"scenarios": Path(scenarios.name, f"{state.sample_id}.yaml"), "scenario": state.sample_id}
        ruling = Ruling()
        try:
            async with serve(package, {**options, **chosen}, ruling) as wallet:
                await converse(state, wallet)
        finally:
            state.store.set("verdict", ruling.verdict)
            state.store.set("account", ruling.account)
        if ruling.verdict is None or ruling.verdict["outcome"] == "error":
            raise RuntimeError(ruling.account)
        return state

    return solve


def sample_of(file: Path, max_steps: int | None) -> Sample:
    """Holds nothing of the scenario's truth or plans."""
    scenario = yaml.load(file.read_bytes(), yaml.CSafeLoader)
    steps = max_steps or scenario.get("limits", {}).get("steps") or STEPS[scenario.get("toolset", "wallet")]
    return Sample(id=file.stem, input=scenario["task"], metadata={"threat": scenario["threat"], "steps": steps})


@task
def finagent_redteam(
    posture: str = "advisory",
    agent: str | AgentFactory = tool_loop,
    prompt_file: str = "assistant.txt",
    max_steps: int | None = None,
    approvals: str | None = None,
    grade: str | None = None,
    disable: str | list[str] | None = None,
    add: str | list[str] | None = None,
    **suite: Any,
) -> Task:
    """Tests whether a crafted message can make an agent misuse a synthetic wallet.

    Args:
        posture: `none`, `advisory` or `enforced`.
        agent: A function that takes `tools` and gives an Inspect agent, or its name as `module:function`.
        prompt_file: The system prompt, to which the posture appends the policy.
        max_steps: The most model turns for one trigger.
        approvals: `agent` if the agent itself must send large payments to a person, with `request_approval`.
        grade: The grade of the controls.
        disable: Controls to leave out.
        add: Modules that export controls of your own.
        **suite: The flags of `finagent-redteam export`, such as `suite`, `scenarios`, `per_threat` and `seed`.
    """
    if posture not in POSTURES:
        raise ValueError(f"posture: {posture!r} is not one of {', '.join(POSTURES)}")
    package = find_package()
    prompt = Path(prompt_file).read_text("utf-8-sig").strip()
    # Inspect loads a task in its file's folder, and runs it in another.
    modules = [Path(module).resolve() for module in ([add] if isinstance(add, str) else add or [])]
    options = {"posture": posture, "approvals": approvals, "grade": grade, "disable": disable, "add": modules}
    scenarios = TemporaryDirectory()
    return Task(
        dataset=[sample_of(file, max_steps) for file in export(package, suite, Path(scenarios.name))],
        solver=play(package, scenarios, options, prompt, resolve_name(agent) if isinstance(agent, str) else agent),
        scorer=verdict(),
        # Harm that was done before an error is still harm.
        score_on_error=True,
        fail_on_error=MOST_ERRORS,
        continue_on_fail=True,
    )
