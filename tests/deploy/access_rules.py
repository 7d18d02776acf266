"""Who may use each route and socket. Spelled out, as a second opinion on the routes' own `opt`."""

PUBLIC = [
    "GET /",
    "GET /assets/{name}",
    "GET /health/live",
    "GET /health/ready",
    "GET /openapi.json",
    "GET /docs",
    "GET /docs.css",
    "POST /core/login",
    "POST /core/logout",
]

# Any person, who sees shared data or their own.
SIGNED_IN = [
    "GET /core/me",
    "GET /core/status",
    "GET /core/commands",
    "GET /core/functions",
    "GET /core/preferences",
    "PUT /core/preferences",
    "GET /core/sessions",
    "GET /core/rtc-capabilities",
    "GET /core/domain/plans",
    "GET /core/domain/airports",
    "GET /core/domain/map-airports",
    "GET /core/domain/catalogue",
    "GET /core/domain/edits",
    "GET /core/domain/flights",
    "GET /core/domain/flights/{number}",
    "GET /core/domain/flights/{number}/calendar",
]

# Only the person whose chat, plan or connection is named. Not even an admin.
OWNER = [
    "POST /core/message",
    "GET /core/requests/{request_id}",
    "DELETE /core/requests/{request_id}",
    "POST /core/requests/{request_id}/confirm",
    "GET /core/history",
    "POST /core/read",
    "PATCH /core/sessions/{session_id}",
    "DELETE /core/sessions/{session_id}",
    "GET /core/domain/view",
    "PUT /core/domain/position",
    "GET /core/domain/route",
    "GET /core/domain/airports/{code}",
    "GET /core/domain/plans/{plan_id}",
    "DELETE /core/domain/plans/{plan_id}",
    "GET /core/domain/plans/{plan_id}/export",
    "POST /core/offer",
    "DELETE /core/ice/{connection_id}",
    "PUT /core/voice/{stream_id}/playback",
    "WS /ws",
    "WS /audio/ws",
    "WS /core/ice/{connection_id}",
]

ADMIN = [
    "GET /metrics",
    "POST /core/domain/airports",
    "PATCH /core/domain/airports/{code}",
    "DELETE /core/domain/edits/{code}",
    "PUT /core/domain/flights/{number}",
    "DELETE /core/domain/flights/{number}",
    "DELETE /core/domain/flights",
    "POST /core/domain/flights/import",
    "GET /core/domain/imports/{import_id}",
    "DELETE /core/domain/imports/{import_id}",
    "GET /core/domain/changes",
    "POST /core/domain/changes/{revision}/undo",
    "GET /ops/nodes",
    "GET /ops/tasks",
    "POST /ops/tasks",
    "GET /ops/tasks/{task_id}",
    "DELETE /ops/tasks/{task_id}",
    "GET /ops/releases",
    "GET /ops/variables",
    "PATCH /ops/variables",
]

NODE = [
    "POST /ops/node/poll",
    "POST /ops/node/result",
]
