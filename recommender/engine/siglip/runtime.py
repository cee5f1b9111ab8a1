"""ONNX Runtime, as this package uses it."""

import os
from pathlib import Path
from typing import Any

# Otherwise it reports its use to Microsoft. It reads this as it is imported.
os.environ.setdefault("ORT_DISABLE_TELEMETRY", "1")


def open_graph(path: Path) -> Any:
    """A session that runs in the calling thread alone. Several threads may call it at once."""
    return _session(path, {}, None)


def pack_graph(source: Path, target: Path) -> None:
    """Save the graph with its weights laid out for this processor.

    Sessions map that file, and so share it. Otherwise each process keeps 85 MB of its own for each tower.
    A different processor notices that the layout is not its own, and makes one in memory.
    """
    saving = {
        "session.optimized_model_external_initializers_file_name": f"{target.stem}.weights",
        "session.save_external_prepacked_constant_initializers": "1",
    }
    _session(source, saving, target)


def _session(path: Path, entries: dict[str, str], save_to: Path | None) -> Any:
    import onnxruntime  # 25 MB that a process without the model is spared.

    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = options.inter_op_num_threads = 1
    # The graphs are written with fused operators, and so run as they stand on any processor.
    options.graph_optimization_level = onnxruntime.GraphOptimizationLevel.ORT_DISABLE_ALL
    options.log_severity_level = 4  # Errors are raised as well.
    options.optimized_model_filepath = str(save_to or "")
    for name, value in entries.items():
        options.add_session_config_entry(name, value)
    return onnxruntime.InferenceSession(path, options, providers=["CPUExecutionProvider"])
