"""KenLM and tokengrams, installed apart from the product.

KenLM's programs are compiled from its PyPI source package, which needs CMake, a C++ compiler and Boost
(on Debian: libboost-program-options-dev, libboost-system-dev, libboost-thread-dev and libboost-test-dev).
"""

import importlib
import subprocess
import sys
import tarfile
from pathlib import Path
from typing import Any

from peer_env import peer_python


def python() -> Path:
    return peer_python("counts", "kenlm", "tokengrams", "numpy")


def import_peer(name: str) -> Any:
    """Import a peer into this process, where it can share wordfit's tokenisers."""
    sys.path.insert(0, str(next(python().parents[1].glob("lib/python*/site-packages"))))
    try:
        return importlib.import_module(name)
    finally:
        del sys.path[0]


def kenlm_programs() -> Path:
    """The folder that holds `lmplz` and `build_binary`."""
    folder = python().parents[1] / "kenlm"
    if not (folder / "build" / "bin" / "build_binary").exists():
        download = ("pip", "download", "--quiet", "--no-deps", "--no-binary", "kenlm", "kenlm")
        subprocess.run([python(), "-m", *download, "--dest", folder], check=True)
        with tarfile.open(next(folder.glob("*.tar.gz"))) as archive:
            archive.extractall(folder, filter="data")
        source = next(folder.glob("kenlm-*/CMakeLists.txt")).parent
        subprocess.run(
            ["cmake", "-S", source, "-B", folder / "build", "-DCMAKE_BUILD_TYPE=Release"], check=True
        )
        subprocess.run(
            ["cmake", "--build", folder / "build", "--target", "lmplz", "build_binary"], check=True
        )
    return folder / "build" / "bin"
