"""Peers are installed apart from the product, each set in a virtual environment of its own under .peers."""

import json
import os
import subprocess
import sys
import venv
from pathlib import Path
from typing import Any

HERE = Path(__file__).parent
TORCH = ("torch", "transformers", "onnx", "onnxruntime", "onnxscript")


def peer_python(name: str, *packages: str) -> Path:
    folder = HERE.parent / ".peers" / name
    python = folder / "bin" / "python"
    if not (folder / "installed").exists():
        print(f"Installing {', '.join(packages)} in {folder}", file=sys.stderr)
        venv.create(folder, with_pip=True)
        subprocess.run([python, "-m", "pip", "install", "--quiet", *packages], check=True)
        (folder / "installed").touch()
    return python


def ask_torch_peer(job: dict[str, Any]) -> Any:
    """Run a job of `torch_peer.py`, and return its answer."""
    done = subprocess.run(
        [peer_python("torch", *TORCH), HERE / "torch_peer.py"],
        input=json.dumps(job),
        stdout=subprocess.PIPE,
        text=True,
        check=True,
        env=os.environ
        | {"ORT_DISABLE_TELEMETRY": "1", "TRANSFORMERS_VERBOSITY": "error", "TQDM_DISABLE": "1"},
    )
    return json.loads(done.stdout.splitlines()[-1])
