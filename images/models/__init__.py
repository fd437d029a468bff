from images.models.images import PLACEHOLDER, SIZES, Image, Layer, ShowsImage
from images.models.rolls import Frame, Roll
from images.models.scans import Scan, StoredSurvey, Upload

__all__ = ["PLACEHOLDER", "SIZES", "Frame", "Image", "Layer", "Roll", "Scan", "ShowsImage", "StoredSurvey", "Upload"]
