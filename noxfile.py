"""The checks. ``nox`` runs ``lint``, ``tests``, ``docs`` and ``lowest``, each on its own.

Every package that they install has its version in ``pins/``, so that no release of a dependency can
turn them red. ``nox -s newest`` tries the newest releases, and ``nox -s pins`` renews the versions.
"""

import itertools
import os
import shutil
import subprocess
import sys
import tempfile
from concurrent.futures import ThreadPoolExecutor, as_completed
from pathlib import Path

import nox

nox.needs_version = ">=2025.2.9"
nox.options.sessions = ["check"]

PROJECT = nox.project.load_toml("pyproject.toml")
BUILDS = [nox.param(build, id=build) for build in ("compiled", "pure")]
# Without this, `python -m` and pytest would import the checkout and not the installed build.
# And on matrices as small as the bots', more threads only get in each other's way.
INSTALLED = {"PYTHONSAFEPATH": "1", "OPENBLAS_NUM_THREADS": "1"}
# The longest first, so that both lanes end together.
CHECKS = ("tests(compiled)", "tests(pure)", "docs", "lint", "lowest")
USING_DEPENDENCIES = (
    "tests/cli/test_draw.py",
    "tests/cli/test_duel_command.py",
    "tests/envs",
    "tests/test_openspiel.py",
    "tests/promises/test_stored.py",
    "tests/sheets/test_sample_sheets.py",
    "tests/sheets/test_workbooks.py",
    "tests/spreads/picture/test_looks.py",
    "-k",
    "not data_frame and not pettingzoos_api_test",  # Its old releases warn in other words.
)
CORES = os.cpu_count() or 1
TESTED, LOWEST = "pins/tested.txt", "pins/lowest.txt"
# The pins hold for the build's own requirements too: older releases of pip take the first variable
# for those, and newer ones the second. Unlike a path, a URL has no space to be split at.
PINNED = dict.fromkeys(("PIP_CONSTRAINT", "PIP_BUILD_CONSTRAINT"), Path(TESTED).resolve().as_uri())


def install(session: nox.Session, build: str, *groups: str, pinned: bool = True) -> None:
    """Install one build of the library, with every extra and these dependency groups."""
    environment = {"TAROT_PURE": "1" if build == "pure" else "0"} | (PINNED if pinned else {})
    extras = ",".join(PROJECT["project"]["optional-dependencies"])
    requirements = nox.project.dependency_groups(PROJECT, *groups)
    session.install(f".[{extras}]", *requirements, env=environment)


@nox.session(venv_backend="none")
def check(session: nox.Session) -> None:
    """Run the checks two at a time: installing and compiling use only one core."""
    workers = str(min(CORES // 2, 4) if CORES >= 4 else 0)

    def run(name: str) -> tuple[str, int, str]:
        command = [sys.executable, "-m", "nox", "-s", name, "--", "-n", workers]
        done = subprocess.run(
            command, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True, check=False
        )
        return name, done.returncode, done.stdout

    session.log(f"Running {', '.join(CHECKS)}. Each reports when it ends, in some minutes.")
    failed = []
    with ThreadPoolExecutor(2) as lanes:
        for ended in as_completed([lanes.submit(run, name) for name in CHECKS]):
            name, status, output = ended.result()
            print(output, flush=True)
            if status:
                failed.append(name)
    if failed:
        session.error(f"failed: {', '.join(failed)}")


@nox.session
def lint(session: nox.Session) -> None:
    """Check the style of all code, the types of the source, and the layers."""
    install(session, "pure", "lint")
    session.run("ruff", "check", ".")
    session.run("ruff", "format", "--check", ".")
    session.run("mypy", "--strict", "tarot")
    session.run("lint-imports")


@nox.session
@nox.parametrize("build", BUILDS)
def tests(session: nox.Session, build: str) -> None:
    """Test an installed build; arguments after ``--`` go to pytest."""
    install(session, build, "tests")
    environment = INSTALLED | {"TAROT_EXPECT_BUILD": build}
    session.run("pytest", "-n", str(min(CORES, 4)), *session.posargs, env=environment)


@nox.session
def lowest(session: nox.Session) -> None:
    """Try the lowest declared version of every dependency, on the tests that use them."""
    session.install("-r", LOWEST)
    session.install("--no-deps", ".", env={"TAROT_PURE": "1"} | PINNED)
    session.run("pytest", *USING_DEPENDENCIES, env=INSTALLED | {"TAROT_EXPECT_BUILD": "pure"})


@nox.session(reuse_venv=False)
def newest(session: nox.Session) -> None:
    """Test the compiled build with the newest release of every dependency."""
    install(session, "compiled", "tests", pinned=False)
    environment = INSTALLED | {"TAROT_EXPECT_BUILD": "compiled"}
    session.run("pytest", "-n", str(min(CORES, 4)), *session.posargs, env=environment)


@nox.session
def pins(session: nox.Session) -> None:
    """Pin what is not yet pinned; with ``-- --upgrade``, move every pin to the newest release."""
    session.install("uv")
    project, groups = PROJECT["project"], PROJECT["dependency-groups"]
    declared = [
        *project["dependencies"],
        *itertools.chain(*project["optional-dependencies"].values()),
    ]
    building = PROJECT["build-system"]["requires"]
    wanted = {
        TESTED: [*declared, *building, *itertools.chain(*groups.values()), "nox"],
        LOWEST: [*(each.replace(">=", "==") for each in declared), *groups["lowest"]],
    }
    listed = Path(session.create_tmp(), "requirements.txt")
    for path, requirements in wanted.items():
        listed.write_text("\n".join(requirements), "utf-8")
        flags = ["--universal", "--python-version", "3.11", "--no-annotate", "--quiet"]
        flags += ["--custom-compile-command", "nox -s pins"]
        session.run("uv", "pip", "compile", listed, "-o", path, *flags, *session.posargs)


@nox.session
def package(session: nox.Session) -> None:
    """Install the sdist, both wheels and the last commit's git URL, and try each elsewhere."""
    session.install("build", "twine")
    checkout = Path.cwd()
    with tempfile.TemporaryDirectory() as folder, session.chdir(folder):
        # Each wheel is built from the sdist.
        for build, pure in (("compiled", "0"), ("pure", "1")):
            session.run(
                "python",
                "-m",
                "build",
                "-o",
                build,
                checkout,
                env={"TAROT_PURE": pure},
                silent=True,
            )
        made = [*Path("compiled").resolve().iterdir(), *Path("pure").resolve().glob("*.whl")]
        session.run("twine", "check", "--strict", *made)
        # Older releases of pip want a host in the URL.
        clone = checkout.as_uri().replace("file://", "git+file://localhost")
        sources = [*(path.as_uri() for path in made), clone]
        for number, source in enumerate(sources):
            session.run("python", "-m", "venv", f"venv{number}")
            python = Path(
                f"venv{number}", "Scripts" if os.name == "nt" else "bin", "python"
            ).absolute()
            session.run(
                python, "-m", "pip", "install", "-q", f"tarot-rules[bots] @ {source}", external=True
            )
            build = "pure" if source.endswith("any.whl") else "compiled"
            session.run(python, "-I", checkout / "tests" / "installed.py", build, external=True)


@nox.session
def docs(session: nox.Session) -> None:
    """Build the manual into build/html, and run its examples."""
    install(session, "pure", "docs")
    for builder in ("html", "doctest"):
        arguments = ("-q", "-n", "-W", "-E", "-b", builder, "docs", f"build/{builder}")
        session.run("sphinx-build", *arguments, env=INSTALLED)
    session.run("python", "-m", "doctest", "README.md", "PYPI.md", env=INSTALLED)


@nox.session
@nox.parametrize("build", BUILDS)
def bench(session: nox.Session, build: str) -> None:
    """Measure beside OpenSpiel; arguments after ``--`` name the benchmarks to run."""
    install(session, build, "bench")
    session.run("python", "benchmarks/run.py", build, *session.posargs, env=INSTALLED)


@nox.session
def coverage(session: nox.Session) -> None:
    """Measure the tests' coverage of lines and branches, which only the pure build can show."""
    install(session, "pure", "tests", "coverage")
    run = ("coverage", "run", "--branch", "--source=tarot", "-m", "pytest")
    session.run(*run, env={"TAROT_EXPECT_BUILD": "pure"})
    session.run("coverage", "report", "--skip-covered", "--show-missing", "--fail-under=95")


@nox.session
@nox.parametrize("build", BUILDS)
def fuzz(session: nox.Session, build: str) -> None:
    """Fuzz every parser, unseeded; the argument after ``--`` is the examples for each."""
    install(session, build, "tests")
    examples = session.posargs[0] if session.posargs else "1000"
    environment = {"HYPOTHESIS_PROFILE": "thorough", "TAROT_FUZZ_EXAMPLES": examples}
    environment |= INSTALLED | {"TAROT_EXPECT_BUILD": build}
    session.run("pytest", "-n", "auto", "tests/fuzz", env=environment)


@nox.session
def browser(session: nox.Session) -> None:
    """Try the example table in Chromium; arguments after ``--`` go to pytest."""
    if not shutil.which("chromedriver"):
        session.error("install Chromium and its driver: on Debian, chromium and chromium-driver")
    install(session, "compiled", "browser")
    environment = INSTALLED | {"TAROT_EXPECT_BUILD": "compiled"}
    session.run("pytest", "tests/browser/table.py", *session.posargs, env=environment)


@nox.session
def typescript(session: nox.Session) -> None:
    """Make TypeScript types from every variant's schemas, and check real data against them."""
    install(session, "pure")
    session.run("python", "tests/browser/typescript.py", session.create_tmp(), env=INSTALLED)


@nox.session
def referees(session: nox.Session) -> None:
    """Compare six games with their referees at length; after ``--``, the deals of each."""
    install(session, "compiled", "tests")
    deals = session.posargs[0] if session.posargs else os.environ.get("TAROT_REFEREE_DEALS", "5000")
    environment = INSTALLED | {"TAROT_EXPECT_BUILD": "compiled", "TAROT_REFEREE_DEALS": deals}
    session.run("pytest", "-n", "auto", "tests/games/test_referees.py", env=environment)


@nox.session
@nox.parametrize("build", BUILDS)
def soak(session: nox.Session, build: str) -> None:
    """Play a million French deals and 20,000 of each other variant; ``-- 0.1`` plays a tenth."""
    install(session, build, "tests")
    environment = INSTALLED | {"PYTHONPATH": "tests/support"}
    session.run("python", "-m", "soak", *session.posargs, env=environment)
