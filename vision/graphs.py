"""SigLIP's two towers as ONNX graphs. They point into the published weights file, which is mapped and never copied."""

import json
from itertools import count
from pathlib import Path
from typing import Any

import numpy as np
from onnx import NodeProto, TensorProto, helper, numpy_helper

from vision.vectors import WIDTH

LAYERS, HEADS = 12, 12
PATCH, SIDE, TOKENS = 16, 224, 64
OPSET, IR_VERSION = 20, 9


def picture_tower(weights: Path) -> bytes:
    """From one picture's pixels, channel by channel and between -1 and 1, to its vector."""
    graph = _Graph(weights, "vision_model")
    patching = graph.weight("embeddings.patch_embedding.weight"), graph.weight("embeddings.patch_embedding.bias")
    patches = graph.add("Conv", "input", *patching, strides=[PATCH, PATCH])
    patches = graph.norm(graph.encoder(graph.add("Transpose", graph.reshape(patches, WIDTH, -1))), "post_layernorm")

    probe = graph.reshape(graph.weight("head.probe"), 1, WIDTH)
    stacked = graph.weight("head.attention.in_proj_weight"), graph.weight("head.attention.in_proj_bias")
    thirds = [[graph.rows(each, part * WIDTH, (part + 1) * WIDTH) for each in stacked] for part in range(3)]
    projected = [graph.add("Gemm", x, *third, transB=1) for x, third in zip((probe, patches, patches), thirds)]  # noqa: B905
    pooled = graph.linear(graph.attention(*projected), "head.attention.out_proj")
    vector = graph.add("Add", pooled, graph.mlp(graph.norm(pooled, "head.layernorm"), "head.mlp"))
    return graph.finish(TensorProto.FLOAT, [1, 3, SIDE, SIDE], vector)


def text_tower(weights: Path) -> bytes:
    """From one phrase's tokens to its vector, which is that of the last position."""
    graph = _Graph(weights, "text_model")
    tokens = graph.encoder(graph.add("Gather", graph.weight("embeddings.token_embedding.weight"), "input"))
    vector = graph.linear(graph.norm(graph.rows(tokens, TOKENS - 1, TOKENS), "final_layer_norm"), "head")
    return graph.finish(TensorProto.INT64, [TOKENS], vector)


class _Graph:
    """Each method adds nodes, and returns the name of their result."""

    def __init__(self, weights: Path, tower: str) -> None:
        with weights.open("rb") as file:  # safetensors: the length of a JSON index, the index, and the numbers
            self.index = json.loads(file.read(int.from_bytes(file.read(8), "little")))
            self.start = file.tell()
        self.file_name, self.tower = weights.name, tower
        self.nodes: list[NodeProto] = []
        self.tensors: list[TensorProto] = []
        self.names = map(str, count())

    def add(self, operator: str, *inputs: str, **attributes: Any) -> str:
        self.nodes.append(helper.make_node(operator, inputs, [result := next(self.names)], **attributes))
        return result

    def weight(self, name: str) -> str:
        entry = self.index[f"{self.tower}.{name}"]
        first, end = entry["data_offsets"]
        tensor = TensorProto(
            name=name, data_type=TensorProto.FLOAT, dims=entry["shape"], data_location=TensorProto.EXTERNAL
        )
        for key, value in {"location": self.file_name, "offset": self.start + first, "length": end - first}.items():
            tensor.external_data.add(key=key, value=str(value))
        self.tensors.append(tensor)
        return name

    def integers(self, *values: int) -> str:
        self.tensors.append(numpy_helper.from_array(np.array(values, np.int64), name := next(self.names)))
        return name

    def reshape(self, x: str, *shape: int) -> str:
        return self.add("Reshape", x, self.integers(*shape))

    def rows(self, x: str, first: int, end: int) -> str:
        return self.add("Slice", x, self.integers(first), self.integers(end))

    def linear(self, x: str, name: str) -> str:
        return self.add("Gemm", x, self.weight(f"{name}.weight"), self.weight(f"{name}.bias"), transB=1)

    def norm(self, x: str, name: str) -> str:
        scale, shift = self.weight(f"{name}.weight"), self.weight(f"{name}.bias")
        return self.add("LayerNormalization", x, scale, shift, epsilon=1e-6)

    def mlp(self, x: str, name: str) -> str:
        return self.linear(self.add("Gelu", self.linear(x, f"{name}.fc1"), approximate="tanh"), f"{name}.fc2")

    def attention(self, queries: str, keys: str, values: str) -> str:
        batched = [self.reshape(each, 1, -1, WIDTH) for each in (queries, keys, values)]
        return self.reshape(
            self.add("MultiHeadAttention", *batched, num_heads=HEADS, domain="com.microsoft"), -1, WIDTH
        )

    def encoder(self, x: str) -> str:
        x = self.add("Add", x, self.weight("embeddings.position_embedding.weight"))
        for number in range(LAYERS):
            layer = f"encoder.layers.{number}"
            normed = self.norm(x, f"{layer}.layer_norm1")
            attended = self.attention(*(self.linear(normed, f"{layer}.self_attn.{part}_proj") for part in "qkv"))
            x = self.add("Add", x, self.linear(attended, f"{layer}.self_attn.out_proj"))
            x = self.add("Add", x, self.mlp(self.norm(x, f"{layer}.layer_norm2"), f"{layer}.mlp"))
        return x

    def finish(self, input_type: int, input_shape: list[int], result: str) -> bytes:
        inputs = [helper.make_tensor_value_info("input", input_type, input_shape)]
        outputs = [helper.make_tensor_value_info(result, TensorProto.FLOAT, [1, WIDTH])]
        graph = helper.make_graph(self.nodes, self.tower, inputs, outputs, self.tensors)
        opsets = [helper.make_opsetid("", OPSET), helper.make_opsetid("com.microsoft", 1)]
        return bytes(helper.make_model(graph, opset_imports=opsets, ir_version=IR_VERSION).SerializeToString())
