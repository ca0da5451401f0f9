"""Progress bars. They go to standard error, and only when it is a terminal."""

import sys
from typing import Any


def progress_bar(label: str, *, unit: str, total: int | None = None, show: bool = True) -> Any:
    """A tqdm bar that stays hidden for work that ends within half a second."""
    from tqdm import tqdm

    return tqdm(
        desc=label,
        total=total,
        unit=unit,
        unit_scale=True,
        delay=0.5,
        leave=False,
        file=sys.stderr,
        disable=None if show else True,
    )
