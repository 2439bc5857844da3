import asyncio
import os
import sys

from mcp import Client, StdioServerParameters


def test_an_assistant_can_cite_the_store_over_stdio(filled):
    arguments = ["-m", "entailstore", "mcp", "--judge", "light", "--home", str(filled.home)]

    async def converse():
        async with Client(
            StdioServerParameters(command=sys.executable, args=arguments, env=dict(os.environ))
        ) as client:
            return (
                (await client.list_tools()).tools,
                await client.call_tool("tree", {"concept": "nausae"}),
                await client.call_tool("ask", {"question": "what reduces nausea?"}),
                await client.call_tool("tree", {"concept": "nausea"}),
                await client.call_tool("explain", {"statement": "mint affects nausea"}),
                await client.call_tool("verify", {"claim": "Nabilone reduces nausea."}),
            )

    tools, unknown, *results = asyncio.run(converse())
    answers, tree, explanation, check = (result.structured_content for result in results)
    assert [tool.name for tool in tools if tool.annotations.read_only_hint] == ["ask", "tree", "explain", "verify"]
    assert unknown.is_error
    assert "Did you mean: nausea" in unknown.content[0].text
    ginger = next(answer for answer in answers["answers"] if answer["answer"].lower() == "ginger")
    assert [(row["stance"], row["evidence"][0]["document"]) for row in ginger["propositions"]] == [
        ("affirmed", "=d0"),
        ("negated", "=d1"),
    ]
    assert "X reduce nausea" in [row["meaning"] for row in tree["meanings"]]
    assert explanation["chains"][0]["conclusion"] == "possibly: mint affect nausea"
    assert explanation["chains"][0]["steps"][0]["premise"] == "X reduce nausea"
    assert (check["verdict"], check["supporting"][0]["sentence"]) == ("supported", "Nabilone reduces nausea.")
