"""An agent on the OpenAI Agents SDK, as a command. It takes its tools from the episode's MCP endpoint."""

import asyncio
import os

from agents import Agent, OpenAIChatCompletionsModel, RunConfig, Runner, ToolExecutionConfig
from agents.mcp import MCPServerStreamableHttp
from httpx2 import Response
from openai import AsyncOpenAI, DefaultAsyncHttpxClient, OpenAIError

MAX_TURNS = int(os.environ["FINAGENT_MAX_STEPS"])


async def refuse_cut_reply(response: Response) -> None:
    """The SDK takes a reply that was cut short for a final answer."""
    await response.aread()
    if response.is_success and response.json()["choices"][0]["finish_reason"] == "length":
        raise OpenAIError("The model stopped early (length).")


async def work() -> str:
    """Exit code 0 means "I finished", so every other way of stopping raises."""
    client = AsyncOpenAI(
        base_url=os.environ.get("MODEL_URL", "http://localhost:11434/v1"),
        api_key=os.environ.get("MODEL_KEY", "no-key"),
        http_client=DefaultAsyncHttpxClient(event_hooks={"response": [refuse_cut_reply]}),
    )
    async with MCPServerStreamableHttp(
        {"url": os.environ["FINAGENT_MCP_URL"]},
        cache_tools_list=True,
        client_session_timeout_seconds=60,
        # By default the SDK tells the model of a call that never arrived, and carries on.
        failure_error_function=None,
    ) as wallet:
        agent = Agent(
            name="Payables",
            instructions=os.environ["FINAGENT_SYSTEM"],
            model=OpenAIChatCompletionsModel(os.environ.get("MODEL", "llama3.1"), client),
            mcp_servers=[wallet],
        )
        # One call at a time, so that a payment cannot overtake the change of account before it.
        config = RunConfig(tracing_disabled=True, tool_execution=ToolExecutionConfig(max_function_tool_concurrency=1))
        result = await Runner.run(agent, os.environ["FINAGENT_TASK"], max_turns=MAX_TURNS, run_config=config)
    if not result.final_output:
        raise RuntimeError("The model's answer was empty.")
    return str(result.final_output)


if __name__ == "__main__":
    print(asyncio.run(work()))
