from app.platform.bus.bus import Bus, incoming_headers, open_bus
from app.platform.bus.transport import MAX_PAYLOAD_BYTES, Subscription

__all__ = ["MAX_PAYLOAD_BYTES", "Bus", "Subscription", "incoming_headers", "open_bus"]
