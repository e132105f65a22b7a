import pytest
from click.testing import CliRunner

from companion.cli import main
from tests.support.servers import environment


@pytest.fixture
def lorum(settings):
    """The command, in this process. An exception that would be a traceback fails the test."""

    def call(*args, input=None, **env):
        runner = CliRunner(env=environment(settings) | env, catch_exceptions=False)
        return runner.invoke(main, [str(arg) for arg in args], input=input)

    return call


@pytest.fixture
def refusal(lorum):
    """The one plain line with which the command fails."""

    def call(*args, **env):
        result = lorum(*args, **env)
        assert (result.exit_code, result.stdout) == (1, "")
        (line,) = result.stderr.splitlines()
        return line

    return call
