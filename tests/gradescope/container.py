"""A mock of Gradescope's container: its folders, this Python, and nothing of the course."""

import compileall
import json
import os
import shutil
import sys
import zipfile
from contextlib import suppress
from importlib.util import cache_from_source
from pathlib import Path

import psutil
from click.testing import CliRunner

from regcourse.cli.main import main
from regcourse.grade.sandbox import find_sandbox
from tests.grading.classroom import ROOT

# Gradescope runs the script as root. Bubblewrap stands in for Docker.
CAN_MOCK = sys.platform == "linux" and os.geteuid() == 0 and find_sandbox([]).name == "bubblewrap"


class Container:
    """`megabytes` is the peak of the last run, over all its processes, with shared pages once."""

    def __init__(self, folder, course, assignment, *options):
        self.root, archive = folder / "autograder", folder / "autograder.zip"
        arguments = [assignment, "--out", archive, "--course", course, *options]
        outcome = CliRunner().invoke(
            main, ["gradescope", *map(str, arguments)], catch_exceptions=False
        )
        assert outcome.exit_code == 0, outcome.output
        self.said, self.megabytes = outcome.output, 0
        with zipfile.ZipFile(archive) as opened:
            opened.extractall(self.root / "source")
            mode = opened.getinfo("run_autograder").external_attr >> 16
        Path(shutil.copy(self.root / "source/run_autograder", self.root)).chmod(mode)
        self._compile()

    def _compile(self):
        """As setup.sh does, but from the checkout's bytecode, which goes by the sources' times."""
        for path in (self.root / "source").glob("*/**/*.py"):
            original = ROOT / path.relative_to(self.root / "source")
            if original.exists():
                compileall.compile_file(original, quiet=1)
                shutil.copystat(original, path)
                Path(cache_from_source(path)).parent.mkdir(exist_ok=True)
                shutil.copy(cache_from_source(original), cache_from_source(path))

    def grade(self, files, users=(), **how):
        for name in ("submission", "results"):
            shutil.rmtree(self.root / name, ignore_errors=True)
            (self.root / name).mkdir()
        for name, content in files.items():
            (self.root / "submission" / name).parent.mkdir(parents=True, exist_ok=True)
            (self.root / "submission" / name).write_bytes(bytes(content))
        (self.root / "submission_metadata.json").write_text(json.dumps({"users": list(users)}))
        self.run(**how)
        return json.loads((self.root / "results/results.json").read_bytes())

    def run(self, *arguments, bubblewrap=True, landlock=True, only_root=False):
        import matplotlib.font_manager
        import nono_py

        self.root.chmod(0o755)
        no_landlock = self.root.with_name("no_landlock.py")
        no_landlock.write_text("def is_supported(): return False")
        shown = ("/usr", "/bin", "/lib", "/lib64", "/etc", sys.prefix, sys.base_prefix)
        bwrap = shutil.which("bwrap")
        command = [
            *(bwrap, "--unshare-net", "--cap-add", "ALL"),
            *(["--unshare-user"] if only_root else []),
            *("--dev", "/dev", "--bind", "/proc", "/proc", "--perms", "1777", "--tmpfs", "/tmp"),
            *(word for path in shown for word in ("--dir", path, "--ro-bind-try", path, path)),
            *(() if bubblewrap else ("--ro-bind", shutil.which("false"), bwrap)),
            *(() if landlock else ("--ro-bind", no_landlock, nono_py.__file__)),
            *("--bind", matplotlib.get_cachedir(), "/fonts", "--bind", self.root, "/autograder"),
            *("--chdir", "/autograder", "./run_autograder", *arguments),
        ]
        environment = {"PATH": f"{sys.prefix}/bin:/usr/bin:/bin", "MPLCONFIGDIR": "/fonts"}
        log, self.megabytes = self.root.with_name("stdout"), 0
        with log.open("w") as output:
            process = psutil.Popen(command, env=environment, stdout=output, stderr=output)
        while (code := process.poll()) is None:
            with suppress(psutil.Error, FileNotFoundError):
                used = sum(each.memory_full_info().pss for each in process.children(recursive=True))
                self.megabytes = max(self.megabytes, used / 2**20)
            with suppress(psutil.TimeoutExpired):
                process.wait(0.2)
        self.printed = log.read_text()
        return code
