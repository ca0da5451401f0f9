"""KenLM and tokengrams, installed apart from the product.

KenLM's programs are compiled from its PyPI source package, which needs CMake, a C++ compiler and Boost
(on Debian: libboost-program-options-dev, libboost-system-dev, libboost-thread-dev and libboost-test-dev).
"""

import subprocess
import tarfile
from pathlib import Path

from peer_env import peer_python


def python() -> Path:
    return peer_python("counts", "kenlm", "tokengrams", "numpy")


def site_packages() -> str:
    """For importing the peers beside wordfit, whose tokenisers they then share."""
    return str(next(python().parents[1].glob("lib/python*/site-packages")))


def kenlm_programs() -> Path:
    """The folder that holds `lmplz` and `build_binary`."""
    folder = python().parents[1] / "kenlm"
    if not (folder / "build" / "bin" / "build_binary").exists():
        download = [
            "pip",
            "download",
            "--quiet",
            "--no-deps",
            "--no-binary",
            "kenlm",
            "--dest",
            folder,
            "kenlm",
        ]
        subprocess.run([python(), "-m", *map(str, download)], check=True)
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
