import os

# ONNX Runtime reports to its maker when it is imported, unless this is set first.
os.environ["ORT_DISABLE_TELEMETRY"] = "1"
