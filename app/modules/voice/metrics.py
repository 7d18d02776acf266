from prometheus_client import Counter, Gauge, Histogram

_SECONDS = (0.05, 0.1, 0.25, 0.5, 0.75, 1, 1.5, 2, 3, 5, 10, 30)

STREAMS = Gauge("chat_agent_voice_streams", "Open audio streams", ["transport"])
PHRASES = Counter("chat_agent_voice_phrases", "Phrases by how they ended", ["result"])
PACKETS = Counter("chat_agent_voice_packets", "20 ms audio packets, heard or lost", ["fate"])
TRANSCRIPTION_SECONDS = Histogram(
    "chat_agent_voice_transcription_seconds", "Time in the transcription server", ["kind"], buckets=_SECONDS
)
DELAY_SECONDS = Histogram(
    "chat_agent_voice_delay_seconds", "From the end of speech to the stored request, pause included", buckets=_SECONDS
)
