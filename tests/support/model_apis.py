"""The rig's scripted model behind Anthropic's Messages API and OpenAI's Responses API, on loopback."""

import json
import threading
from contextlib import contextmanager
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer


def anthropic_events(message):
    """Each reply opens with signed thinking, as a reasoning model's does."""
    thinking = {"type": "thinking", "thinking": "Hm.", "signature": "signed"}
    blocks = [(thinking, None)]
    if message["content"]:
        blocks.append(({"type": "text", "text": ""}, {"type": "text_delta", "text": message["content"]}))
    for call in message.get("tool_calls", ()):
        block = {"type": "tool_use", "id": call["id"], "name": call["function"]["name"], "input": {}}
        blocks.append((block, {"type": "input_json_delta", "partial_json": call["function"]["arguments"]}))

    usage = {"input_tokens": 1, "output_tokens": 1}
    start = {"id": "msg_1", "type": "message", "role": "assistant", "model": "scripted", "content": []}
    yield {"type": "message_start", "message": start | {"usage": usage}}
    for index, (block, delta) in enumerate(blocks):
        yield {"type": "content_block_start", "index": index, "content_block": block}
        if delta:
            yield {"type": "content_block_delta", "index": index, "delta": delta}
        yield {"type": "content_block_stop", "index": index}
    reason = "tool_use" if "tool_calls" in message else "end_turn"
    yield {"type": "message_delta", "delta": {"stop_reason": reason}, "usage": usage}
    yield {"type": "message_stop"}


def responses_events(message):
    items = [
        {"type": "function_call", "call_id": call["id"], **call["function"]}
        for call in message.get("tool_calls", ())
    ]
    if text := message["content"]:
        content = [{"type": "output_text", "text": text, "annotations": []}]
        items.append({"type": "message", "role": "assistant", "phase": "final_answer", "content": content})
        yield {"type": "response.output_text.delta", "output_index": 0, "content_index": 0, "delta": text}
    items = [item | {"id": f"item_{index}", "status": "completed"} for index, item in enumerate(items)]
    for index, item in enumerate(items):
        yield {"type": "response.output_item.done", "output_index": index, "item": item}
    yield {"type": "response.completed", "response": {"id": "resp_1", "status": "completed", "output": items}}


class _Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        request = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        events = {"messages": anthropic_events, "responses": responses_events}.get(
            self.path.rpartition("/")[2]
        )
        if events is None or not request.get("stream"):
            self.send_error(404)
            return
        tools = [{"function": {"name": tool.get("name")}} for tool in request.get("tools") or ()]
        message, _ = self.server.model.answer(request | {"tools": tools})
        body = "".join(f"event: {each['type']}\ndata: {json.dumps(each)}\n\n" for each in events(message))
        self.send_response(200)
        self.send_header("Content-Type", "text/event-stream")
        self.end_headers()
        self.wfile.write(body.encode())

    def log_message(self, *_):
        pass


@contextmanager
def speaking(rig, api_mode):
    with ThreadingHTTPServer(("127.0.0.1", 0), _Handler) as server:
        server.model = rig.model
        threading.Thread(target=server.serve_forever, daemon=True).start()
        if api_mode != "chat_completions":
            rig.config["model"] |= {
                "api_mode": api_mode,
                "base_url": f"http://127.0.0.1:{server.server_port}/v1",
            }
            rig.config["model"]["provider"] = "custom:mock"
            rig.config["custom_providers"] = [
                {
                    "name": "mock",
                    "api_mode": api_mode,
                    "api_key": "none",
                    "base_url": rig.config["model"]["base_url"],
                }
            ]
        try:
            yield
        finally:
            server.shutdown()
