"""One trace id from the HTTP request through the bus into every log line; spans too, if OpenTelemetry is on."""

import os
import re
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from contextvars import ContextVar

from opentelemetry import propagate, trace

from app.platform.errors import StartupError

_TRACEPARENT = re.compile(r"00-(?!0{32})[0-9a-f]{32}-[0-9a-f]{16}-[0-9a-f]{2}")
_traceparent: ContextVar[str] = ContextVar("traceparent", default="")
_tracer: trace.Tracer | None = None


def trace_id() -> str:
    return _traceparent.get()[3:35]


def outgoing(headers: Mapping[str, str] | None = None) -> dict[str, str]:
    parent = _traceparent.get()
    return {**(headers or {}), **({"traceparent": parent} if parent else {})}


@contextmanager
def incoming(name: str, headers: Mapping[str, str]) -> Iterator[None]:
    """Continues the trace that `headers` name, or begins one."""
    if _tracer is None:
        parent = headers.get("traceparent", "")
        with _current(parent if _TRACEPARENT.fullmatch(parent) else _new_traceparent()):
            yield
        return
    # Refusals are expected, and their messages may quote a person.
    with _tracer.start_as_current_span(
        name, propagate.extract(headers), record_exception=False, set_status_on_exception=False
    ):
        carrier: dict[str, str] = {}
        propagate.inject(carrier)
        with _current(carrier["traceparent"]):
            yield


@contextmanager
def exporting_spans() -> Iterator[None]:
    """Sends spans while the block runs, if OTEL_EXPORTER_OTLP_ENDPOINT is set."""
    global _tracer
    if not os.environ.get("OTEL_EXPORTER_OTLP_ENDPOINT"):
        yield
        return
    try:
        from opentelemetry.exporter.otlp.proto.http.trace_exporter import OTLPSpanExporter
        from opentelemetry.sdk.resources import Resource
        from opentelemetry.sdk.trace import TracerProvider
        from opentelemetry.sdk.trace.export import BatchSpanProcessor
    except ImportError as error:
        raise StartupError("OTEL_EXPORTER_OTLP_ENDPOINT is set: install `chat-agent[otel]`.") from error
    service = os.environ.get("OTEL_SERVICE_NAME", "chat-agent")
    provider = TracerProvider(resource=Resource.create({"service.name": service}))
    provider.add_span_processor(BatchSpanProcessor(OTLPSpanExporter()))
    _tracer = provider.get_tracer("chat-agent")
    try:
        yield
    finally:
        _tracer = None
        provider.shutdown()


def _new_traceparent() -> str:
    random = os.urandom(24).hex()
    return f"00-{random[:32]}-{random[32:]}-01"


@contextmanager
def _current(parent: str) -> Iterator[None]:
    token = _traceparent.set(parent)
    try:
        yield
    finally:
        _traceparent.reset(token)
