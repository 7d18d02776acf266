"""Chainlit with the OpenAI SDK: no agent loop, nothing stored."""

import os

import chainlit as cl
from openai import AsyncOpenAI

client = AsyncOpenAI(base_url=os.environ["LLM_URL"], api_key="none")


@cl.on_message
async def answer(message: cl.Message) -> None:
    out = cl.Message(content="")
    stream = await client.chat.completions.create(
        model="scripted", stream=True, messages=[{"role": "user", "content": message.content}]
    )
    async for part in stream:
        if part.choices and part.choices[0].delta.content:
            await out.stream_token(part.choices[0].delta.content)
    await out.update()
