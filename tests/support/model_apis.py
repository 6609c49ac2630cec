"""The rig's scripted model behind the APIs of Anthropic, OpenAI and LM Studio, on loopback."""

import json
import threading
from contextlib import contextmanager
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

from support.rig import Model

# Anthropic's API refuses any other field.
_MESSAGES_FIELDS = {
    "model", "messages", "max_tokens", "system", "stream", "tools", "tool_choice", "thinking", "metadata",
    "temperature", "top_p", "top_k", "stop_sequences", "output_config", "service_tier",
}  # fmt: skip


class ModelAndReader(Model):
    """`reads` gives the answer to each request of the reader."""

    def __init__(self, reads=None):
        super().__init__()
        self.reads, self.read_requests = reads, []

    def answer(self, request):
        if "for a habit tracker" not in json.dumps(request):
            return super().answer(request)
        self.read_requests.append(request)
        return {"role": "assistant", "content": self.reads()}, "stop"


class ModelWithEyes(Model):
    """`sight` is what the reader finds in each picture."""

    def __init__(self, sight):
        super().__init__()
        self.sight = sight

    def answer(self, request):
        system = str(request["messages"][0]["content"])
        if request.get("tools") or not system.startswith(("The picture is offered", 'Return {"colours')):
            return super().answer(request)
        assert "data:image/jpeg;base64," in json.dumps(request)
        answer = {"colours": ["yellow", "green"]} if "colours" in system else {"sight": self.sight}
        return {"role": "assistant", "content": json.dumps(answer)}, "stop"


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


def _refusal(api, request):
    if api == "messages" and (unknown := set(request) - _MESSAGES_FIELDS):
        return f"{min(unknown)}: Extra inputs are not permitted"
    if api == "messages" and any(each["role"] == "system" for each in request["messages"]):
        return 'messages: Unexpected role "system"'
    if api == "completions" and request.get("response_format", {}).get("type") == "json_object":
        return "'response_format.type' must be 'json_schema' or 'text'"
    return None


class _Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        request = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        api = self.path.rpartition("/")[2]
        if api not in ("messages", "responses", "completions"):
            self.send_error(404)
        elif reason := _refusal(api, request):
            error = {"type": "error", "error": {"type": "invalid_request_error", "message": reason}}
            self._send(json.dumps(error), status=400)
        elif api == "completions":
            self._complete(request)
        else:
            self._converse(api, request)

    def _complete(self, request):
        message, reason = self.server.model.answer(request)
        choice = {"index": 0, "delta": message, "message": message, "finish_reason": reason}
        text = json.dumps({"id": "1", "created": 0, "model": "scripted", "choices": [choice]})
        if request.get("stream"):
            self._send(f"data: {text}\n\ndata: [DONE]\n\n", "text/event-stream")
        else:
            self._send(text)

    def _converse(self, api, request):
        tools = [{"function": {"name": tool.get("name")}} for tool in request.get("tools") or ()]
        message, _ = self.server.model.answer(request | {"tools": tools})
        if not request.get("stream"):
            self.send_error(404)
            return
        events = anthropic_events(message) if api == "messages" else responses_events(message)
        body = "".join(f"event: {each['type']}\ndata: {json.dumps(each)}\n\n" for each in events)
        self._send(body, "text/event-stream")

    def _send(self, text, kind="application/json", status=200):
        self.send_response(status)
        self.send_header("Content-Type", kind)
        self.end_headers()
        self.wfile.write(text.encode())

    def log_message(self, *_):
        pass


@contextmanager
def serving(model):
    """Gives the address."""
    with ThreadingHTTPServer(("127.0.0.1", 0), _Handler) as server:
        server.model = model
        threading.Thread(target=server.serve_forever, daemon=True).start()
        try:
            yield f"http://127.0.0.1:{server.server_port}/v1"
        finally:
            server.shutdown()


@contextmanager
def speaking(rig, api_mode):
    with serving(rig.model) as url:
        if api_mode != "chat_completions":
            route = {"api_mode": api_mode, "base_url": url}
            rig.config["model"] |= route | {"provider": "custom:mock"}
            rig.config["custom_providers"] = [route | {"name": "mock", "api_key": "none"}]
        yield
