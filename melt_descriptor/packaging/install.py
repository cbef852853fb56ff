"""Fills a package's folder: `python install.py CLONE FOLDER TORCH_INDEX`, run by the Python in FOLDER/python.

The Dockerfile and the SEALS package both run it, before twinmap or any library is installed.
"""

import os
import shutil
import subprocess
import sys
import sysconfig
from pathlib import Path

# Only a CPU build has this suffix, so pip stops at once instead of fetching gigabytes of CUDA.
TORCH = "torch==2.13.0+cpu"
_NO_TORCH = (
    f"pip could not install {TORCH}. Take the CPU index's address from PyTorch's install page, and give it "
    "as --torch-index to twinmap package, or as --build-arg TORCH_INDEX=... to docker build"
)


def install(clone: Path, folder: Path, torch_index: str) -> None:
    """Install twinmap into the running Python, and put the models and LogMap beside it.

    :param clone: The source.
    :param folder: The package's.
    :param torch_index: PyTorch's CPU index; or empty, to leave torch out.
    """
    pip = "-m", "pip", "install", "--no-cache-dir", "--no-compile", "--no-warn-script-location"
    wanted = [f"{clone}[logmap,hobbit]"]
    if torch_index:
        _python(*pip, "--no-deps", "--index-url", torch_index, TORCH, or_else=_NO_TORCH)
        wanted = [f"{clone}[logmap,hobbit,torch]", TORCH]
    _python(*pip, *wanted, or_else="pip could not install twinmap")
    for unused in "torch/include", "torch/test", "onnx/backend/test":
        shutil.rmtree(Path(sysconfig.get_path("purelib"), unused), ignore_errors=True)
    _compile(folder / "python" / "lib")
    os.environ.update(HF_HUB_CACHE=str(folder / "models" / "hub"), TWINMAP_CACHE=str(folder / "cache"))
    for elsewhere in "LOGMAP_HOME", "SENTENCE_TRANSFORMERS_HOME":
        os.environ.pop(elsewhere, None)
    _python("-m", "matcher", "fetch", "--base", "logmap", or_else="the models or LogMap could not be fetched")
    # As text, because a clone on Windows may have line ends that sh refuses.
    (folder / "twinmap.sh").write_text(Path(__file__).with_name("twinmap.sh").read_text())
    if (clone / "aml").is_dir():
        shutil.copytree(clone / "aml", folder / "aml")


def _compile(folder: Path) -> None:
    """Copying changes the files' times, by which ordinary bytecode would be stale in every test case."""
    options = "-qq", "-f", "-j0", "--invalidation-mode=unchecked-hash", "-x", "/tests?/"
    # It fails on the few templates that libraries name .py, which is harmless.
    subprocess.run([sys.executable, "-I", "-m", "compileall", *options, str(folder)], check=False)


def _python(*arguments: str, or_else: str) -> None:
    if subprocess.run([sys.executable, "-I", *arguments], check=False).returncode:
        raise SystemExit(f"twinmap: {or_else}")


if __name__ == "__main__":
    install(Path(sys.argv[1]), Path(sys.argv[2]), sys.argv[3])
