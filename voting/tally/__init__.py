"""The counting rules and the queue's policy. Nothing here imports Django."""
