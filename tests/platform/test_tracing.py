from aiohttp import web
from opentelemetry.proto.collector.trace.v1.trace_service_pb2 import ExportTraceServiceRequest

from tests.support.app import App
from tests.support.client import uid


async def test_one_trace_runs_from_http_to_the_gateway(database_url, model):
    spans = []

    async def collect(request):
        batch = ExportTraceServiceRequest.FromString(await request.read())
        spans.extend(
            span for resource in batch.resource_spans for scope in resource.scope_spans for span in scope.spans
        )
        return web.Response()

    collector = web.Application()
    collector.router.add_post("/v1/traces", collect)
    runner = web.AppRunner(collector)
    await runner.setup()
    await web.TCPSite(runner, "127.0.0.1", 0).start()
    app = App(model.url, database_url=database_url)
    app.env["OTEL_EXPORTER_OTLP_ENDPOINT"] = f"http://127.0.0.1:{runner.addresses[0][1]}"
    async with app, app.user() as user:
        reply = await user.say("hello", uid())
    await runner.cleanup()
    names = {span.name for span in spans if span.trace_id.hex() == reply["trace_id"]}
    assert {"POST /core/message", "nats.agent.*", "attempt", "nats.llm.*"} <= names
