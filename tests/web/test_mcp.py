import asyncio
import json
import sys

from mcp import Client, StdioServerParameters


def test_the_official_client_gets_the_commands_answers(cli, model_path, tmp_path):
    (tmp_path / "requirements.txt").write_text("numpy\n")
    model = ["--model", str(model_path), "--no-starter"]
    questions = [
        ("recommend", {"libraries": ["flask"], "k": 2}, ["--with", "flask", "-k", 2]),
        ("recommend", {"path": str(tmp_path), "novelty": 0.5}, [tmp_path, "--novelty", 0.5]),
        ("alternatives", {"library": "requests", "ecosystem": "pypi"}, ["requests", "--ecosystem", "pypi"]),
    ]
    mistakes = [
        ({}, "give libraries"),
        ({"libraries": ["flask"], "ecosystem": "cpan"}, "unknown ecosystem"),
        ({"path": str(tmp_path / "missing")}, "no such file"),
    ]

    async def converse():
        server = StdioServerParameters(command=sys.executable, args=["-m", "nextlib", "mcp", *model])
        async with Client(server) as client:
            return (
                (await client.list_tools()).tools,
                [await client.call_tool("recommend", arguments) for arguments, _ in mistakes],
                [await client.call_tool(tool, arguments) for tool, arguments, _ in questions],
            )

    tools, refusals, answers = asyncio.run(converse())
    assert {tool.name for tool in tools} == {"recommend", "alternatives"}
    for refusal, (_, cause) in zip(refusals, mistakes, strict=True):
        assert refusal.is_error and cause in refusal.content[0].text
    for answer, (tool, _, words) in zip(answers, questions, strict=True):
        printed = json.loads(cli(tool, *words, *model, "--format", "json").stdout)
        assert answer.structured_content == json.loads(answer.content[0].text) == printed
    assert answers[0].structured_content["results"][0]["recommendations"]
