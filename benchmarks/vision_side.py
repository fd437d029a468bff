"""One side of `benchmarks.vision`: from WebP files to unit vectors, as a line of JSON. Starting up is not timed."""

import io
import json
import os
import resource
import sys
import time
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any

import numpy as np
from PIL import Image

Describe = Callable[[list[Any]], Any]


def photocracy(folder: Path) -> tuple[Describe, Describe]:
    from vision import model

    return partial(model.describe_pictures, folder), partial(model.describe_phrases, folder)


def transformers(folder: Path) -> tuple[Describe, Describe]:
    os.environ["CUDA_VISIBLE_DEVICES"] = ""  # in case the index had only a CUDA build
    os.environ["OMP_WAIT_POLICY"] = "PASSIVE"  # as ours: spinning threads would count against it on a busy machine
    import torch
    from transformers import SiglipConfig, SiglipImageProcessor, SiglipModel, SiglipTokenizer

    torch.set_grad_enabled(False)
    torch.set_num_threads(min(os.cpu_count() or 1, 4))
    model = SiglipModel.from_pretrained(folder, config=SiglipConfig()).eval()  # the defaults are this model's
    to_pixels, to_tokens = SiglipImageProcessor(), SiglipTokenizer(str(folder / "spiece.model"))

    def describe_pictures(files: list[bytes]) -> Any:
        pixels = to_pixels([Image.open(io.BytesIO(file)) for file in files], return_tensors="pt")
        return torch.nn.functional.normalize(model.get_image_features(**pixels).pooler_output)

    def describe_phrases(phrases: list[str]) -> Any:
        tokens = to_tokens(phrases, padding="max_length", return_tensors="pt").input_ids
        return torch.nn.functional.normalize(model.get_text_features(tokens).pooler_output)

    return describe_pictures, describe_phrases


def rendition(seed: int) -> bytes:
    patches = np.random.default_rng(seed).integers(0, 256, (8, 12, 3), dtype=np.uint8)
    Image.fromarray(patches).resize((480, 320)).save(file := io.BytesIO(), "WEBP")
    return file.getvalue()


def main(side: str, folder: str, count: str) -> None:
    describe_pictures, describe_phrases = {"photocracy": photocracy, "transformers": transformers}[side](Path(folder))
    files = [rendition(seed) for seed in range(int(count))]
    describe_pictures(files[:1]), describe_phrases(["to warm up"])
    began, used = time.perf_counter(), time.process_time()
    found = describe_pictures(files).tolist()
    result = {"clock": time.perf_counter() - began, "processor": time.process_time() - used}
    used = time.process_time()
    found += describe_phrases(["A child at a window."]).tolist()
    result["phrase"] = time.process_time() - used
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss * (1 if sys.platform == "darwin" else 1024)
    print(json.dumps(result | {"megabytes": peak // 10**6, "vectors": found}))


if __name__ == "__main__":
    main(*sys.argv[1:])
