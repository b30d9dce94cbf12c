"""Runs `manage.py` in a fork of a process that has already loaded the program."""

import multiprocessing


class Fork:
    """As much of `subprocess.Popen` as the tests use. All its output goes to the file `log`."""

    def __init__(self, argv, env, cwd, log):
        context = multiprocessing.get_context("forkserver")
        context.set_forkserver_preload([__name__, "tests.site.preloaded"])
        self._process = context.Process(target=_run, args=(argv, env, cwd, log))
        self._process.start()
        self.pid, self.kill = self._process.pid, self._process.kill

    def poll(self):
        return self._process.exitcode

    def wait(self, timeout=None):
        self._process.join(timeout)
        if (status := self.poll()) is None:
            raise TimeoutError
        return status


def _run(*arguments):
    # The tests' own process must not import it.
    from tests.site import preloaded

    preloaded.run(*arguments)
