from prometheus_client import Counter, Gauge, Histogram

_SECONDS = (0.01, 0.05, 0.1, 0.25, 0.5, 1, 2.5, 5, 10, 30, 60, 120, 600)

QUEUE_WAIT = Histogram("chat_agent_queue_wait_seconds", "From acceptance to the start of an attempt", buckets=_SECONDS)
FIRST_TEXT = Histogram("chat_agent_first_text_seconds", "From acceptance to the first fragment", buckets=_SECONDS)
TURN = Histogram("chat_agent_turn_seconds", "From acceptance to the reply", ["status"], buckets=_SECONDS)
ACTIVE = Gauge("chat_agent_active_requests", "Requests that this process is running")
TOOL_CALLS = Counter("chat_agent_tool_calls", "Tool calls", ["tool", "outcome"])
