import json
import os
import subprocess
import sys

import pytest
from hypothesis import settings

from wordfit import WordFit

settings.register_profile("seeded", derandomize=True, deadline=None, max_examples=60, database=None)
settings.load_profile("seeded")


@pytest.fixture(scope="session", autouse=True)
def no_indexes_of_the_user(tmp_path_factory):
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("WORDFIT_DATA", str(tmp_path_factory.mktemp("data")))
        yield


@pytest.fixture(scope="session")
def fit():
    """The default models, loaded once for all tests."""
    return WordFit()


class Ran(subprocess.CompletedProcess):
    @property
    def rows(self):
        return [json.loads(line) for line in self.stdout.splitlines()]

    def refuses(self, cause):
        """Exit 2, with one line that names the cause."""
        return self.returncode == 2 and len(self.stderr.splitlines()) == 1 and cause in self.stderr


@pytest.fixture(scope="session")
def command():
    """Run the real command in a new process."""

    def run(*arguments, stdin=b"", env=None, cwd=None):
        done = subprocess.run(
            [sys.executable, "-m", "wordfit", *map(str, arguments)],
            input=stdin.encode() if isinstance(stdin, str) else stdin,
            capture_output=True,
            env=os.environ | (env or {}),
            cwd=cwd,
        )
        return Ran(done.args, done.returncode, done.stdout.decode(), done.stderr.decode())

    return run
