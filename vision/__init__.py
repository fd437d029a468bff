"""What a picture shows, by a pretrained image and text model. Only `model` and `graphs` load its runtime."""

import os

# ONNX Runtime reports to its maker unless this is set before it is imported. Here, no module can be ahead of it.
os.environ["ORT_DISABLE_TELEMETRY"] = "1"
