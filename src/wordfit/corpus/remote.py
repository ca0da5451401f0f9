"""Inputs that are named by an address. fsspec opens them; `hf://` is served by huggingface_hub."""

from wordfit.corpus.sources import Input
from wordfit.errors import InputError
from wordfit.files.text import unreadable


def wikipedia(language: str) -> str:
    """The address of a language's articles, as Parquet files with a `text` column."""
    return f"hf://datasets/wikimedia/wikipedia/20231101.{language}/*.parquet"


def find_remote(address: str) -> list[Input]:
    """The file at an address, the files under it, or those that its wildcards match."""
    import fsspec

    try:
        filesystem, path = fsspec.core.url_to_fs(address)
    except (ImportError, ValueError) as error:
        raise unreadable(address, error) from None
    try:
        if "*" in path:
            paths = [
                name for name, found in filesystem.glob(path, detail=True).items() if found["type"] == "file"
            ]
        elif filesystem.info(path)["type"] == "file":
            return [Input(address, filesystem, path)]
        else:
            paths = filesystem.find(path)
    except FileNotFoundError:
        return []
    except Exception as error:  # Each file system has errors of its own.
        raise InputError(f"{unreadable(address, error)}; check the address and the connection") from None
    visible = (path for path in sorted(paths) if not path.rpartition("/")[2].startswith("."))
    return [Input(filesystem.unstrip_protocol(path), filesystem, path) for path in visible]
