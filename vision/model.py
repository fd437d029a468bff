"""Runs the model. Each call maps the tower that it needs and lets go of it, so an idle process holds no weights."""

import os
import string
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from io import BytesIO
from pathlib import Path
from typing import Any

import numpy as np
import onnxruntime
from numpy.typing import NDArray
from PIL import Image
from sentencepiece import SentencePieceProcessor

from vision import graphs
from vision.model_files import PIECES, WEIGHTS
from vision.vectors import WIDTH, Vectors, unit

THREADS = min(os.cpu_count() or 1, 4)
NO_PUNCTUATION = str.maketrans("", "", string.punctuation)


def describe_pictures(folder: Path, files: Sequence[bytes]) -> Vectors:
    """A file that is no picture gets zeros, so that it holds up none of the others."""
    return _run(folder, graphs.picture_tower, [_pixels(file) for file in files])


def describe_phrases(folder: Path, phrases: Sequence[str]) -> Vectors:
    pieces = SentencePieceProcessor(model_proto=(folder / PIECES.name).read_bytes())
    return _run(folder, graphs.text_tower, [_tokens(phrase, pieces) for phrase in phrases])


def _pixels(file: bytes) -> NDArray[np.float32] | None:
    try:
        with Image.open(BytesIO(file)) as picture:
            squeezed = picture.convert("RGB").resize((graphs.SIDE, graphs.SIDE), Image.Resampling.BICUBIC)
    except OSError:
        return None
    return np.asarray(squeezed, np.float32).transpose(2, 0, 1)[None] / np.float32(127.5) - 1


def _tokens(phrase: str, pieces: SentencePieceProcessor) -> NDArray[np.int64]:
    """As in training: there is no attention mask, so the padding is part of what the model reads."""
    tokens = pieces.encode(" ".join(phrase.lower().translate(NO_PUNCTUATION).split()))[: graphs.TOKENS - 1]
    return np.array(tokens + [pieces.eos_id()] * (graphs.TOKENS - len(tokens)), np.int64)


def _run(folder: Path, tower: Callable[[Path], bytes], inputs: Sequence[NDArray[Any] | None]) -> Vectors:
    """Several inputs take a thread each, since threads that share one wait for each other at every step."""
    side_by_side = max(min(THREADS, len(inputs)), 1)
    session = _session(folder, tower, threads=THREADS // side_by_side)

    def describe(each: NDArray[Any] | None) -> Any:
        return np.zeros(WIDTH) if each is None else session.run(None, {"input": each})[0][0]

    with ThreadPoolExecutor(side_by_side) as pool:
        return unit(np.array(list(pool.map(describe, inputs)), np.float32).reshape(-1, WIDTH))


def _session(folder: Path, tower: Callable[[Path], bytes], threads: int) -> Any:
    weights = (folder / WEIGHTS.name).resolve()  # the runtime follows no link, and the hub's own cache is made of them
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = threads
    options.graph_optimization_level = onnxruntime.GraphOptimizationLevel.ORT_DISABLE_ALL  # slow to load, and no gain
    options.add_session_config_entry("session.model_external_initializers_file_folder_path", str(weights.parent))
    options.add_session_config_entry("session.disable_prepacking", "1")  # it would copy every weight
    options.add_session_config_entry("session.intra_op.allow_spinning", "0")  # the site needs the cores too
    return onnxruntime.InferenceSession(tower(weights), options, providers=["CPUExecutionProvider"])
