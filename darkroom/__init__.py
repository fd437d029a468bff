"""Read a scan, find its frame and develop it. No Django here; the entry points are in `darkroom.operations`."""
