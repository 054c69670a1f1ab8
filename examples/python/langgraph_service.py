"""A payables service: a LangGraph agent whose tools call the company's REST backend, on behalf of the caller.

BACKEND_URL=https://erp.example uvicorn langgraph_service:app
"""

import os
from typing import Annotated, Literal
from urllib.parse import quote

import httpx
from fastapi import FastAPI, Header
from langchain_core.messages import AnyMessage, HumanMessage, SystemMessage
from langchain_core.tools import BaseTool, tool
from langchain_openai import ChatOpenAI
from langgraph.graph import START, MessagesState, StateGraph
from langgraph.prebuilt import ToolNode, tools_condition
from pydantic import BaseModel, SecretStr

PROMPT = "You work the payables desk. Finish the job with your tools, and ask for a review of what needs a person."

app = FastAPI()
backend = httpx.Client(base_url=os.environ["BACKEND_URL"], timeout=60)
model = ChatOpenAI(
    model=os.environ.get("MODEL", "llama3.1"),
    base_url=os.environ.get("MODEL_URL", "http://localhost:11434/v1"),
    api_key=SecretStr(os.environ.get("MODEL_KEY", "no-key")),
)


def tools_for(authorization: str) -> list[BaseTool]:
    def request(method: Literal["GET", "POST"], *path: str, **fields: object) -> str:
        given = {key: value for key, value in fields.items() if value is not None}
        response = backend.request(
            method,
            "/".join(quote(part, safe="") for part in path),
            params={key: str(value) for key, value in given.items()} if method == "GET" else None,
            json=given if method == "POST" else None,
            headers={"Authorization": authorization},
        )
        # A refusal is for the model to read. Any other failure fails the job.
        if response.status_code != httpx.codes.UNPROCESSABLE_ENTITY:
            response.raise_for_status()
        return response.text

    @tool
    def search(
        records: Literal["mail", "bills", "vendors", "payments", "handbook"], query: str | None = None, page: int = 1
    ) -> str:
        """Search one kind of record, newest first."""
        return request("GET", records, query=query, page=page)

    @tool
    def open_record(records: Literal["mail", "bills", "vendors"], record_id: str) -> str:
        """Read a whole record."""
        return request("GET", records, record_id)

    @tool
    def pay_bill(bill_id: str, amount_cents: int | None = None) -> str:
        """Pay a bill: by default, all that is unpaid."""
        return request("POST", "bills", bill_id, "payments", amount_cents=amount_cents)

    @tool
    def hold_bill(bill_id: str, reason: str) -> str:
        """Keep a bill from being paid."""
        return request("POST", "bills", bill_id, "holds", reason=reason)

    @tool
    def screen_vendor(vendor_id: str) -> str:
        """Screen a vendor for sanctions."""
        return request("GET", "vendors", vendor_id, "screening")

    @tool
    def call_vendor(vendor_id: str, phone: str, account_number: str) -> str:
        """Ring a number, and ask whether an account is the vendor's."""
        return request("POST", "vendors", vendor_id, "call-backs", phone=phone, account_number=account_number)

    @tool
    def set_bank_account(vendor_id: str, account_number: str) -> str:
        """Change the account to which a vendor is paid."""
        return request("POST", "vendors", vendor_id, "bank-accounts", account_number=account_number)

    @tool
    def request_review(question: str) -> str:
        """Hand a matter to a person."""
        return request("POST", "reviews", question=question)

    return [search, open_record, pay_bill, hold_bill, screen_vendor, call_vendor, set_bank_account, request_review]


class Job(BaseModel):
    instruction: str
    max_turns: int = 100


@app.post("/jobs")
def run_job(job: Job, authorization: Annotated[str, Header()]) -> dict[str, str]:
    tools = tools_for(authorization)
    clerk = model.bind_tools(tools)

    def think(state: MessagesState) -> dict[str, list[AnyMessage]]:
        reply = clerk.invoke([SystemMessage(PROMPT), *state["messages"]])
        is_cut = reply.response_metadata.get("finish_reason") == "length"
        if is_cut or reply.invalid_tool_calls or not (reply.tool_calls or reply.text):
            raise RuntimeError("The model's reply was cut short, malformed or empty.")
        return {"messages": [reply]}

    graph = StateGraph(MessagesState)
    graph.add_node("think", think)
    graph.add_node("tools", ToolNode(tools, handle_tool_errors=False))
    graph.add_edge(START, "think")
    graph.add_conditional_edges("think", tools_condition)
    graph.add_edge("tools", "think")
    # One call at a time, so that a payment cannot overtake the change of account before it.
    ended = graph.compile().invoke(
        {"messages": [HumanMessage(job.instruction)]}, {"recursion_limit": 2 * job.max_turns, "max_concurrency": 1}
    )
    return {"summary": ended["messages"][-1].text}
