"""The checks. ``nox`` runs ``lint``, ``tests``, ``docs`` and ``lowest``; ``nox -l`` lists them all.

Every package that they install has its version in ``pins/``, so that no release of a dependency can
turn them red. ``nox -s newest`` tries the newest releases, and ``nox -s pins`` renews the versions.
"""

import itertools
import os
import shutil
import subprocess
import sys
import tempfile
import time
from concurrent.futures import ThreadPoolExecutor, as_completed
from pathlib import Path

import nox

nox.needs_version = ">=2025.2.9"
nox.options.sessions = ["check"]
nox.options.default_venv_backend = "uv"
nox.options.error_on_missing_interpreters = True

PROJECT = nox.project.load_toml("pyproject.toml")
PYTHONS = nox.project.python_versions(PROJECT)
PYODIDE, PYODIDE_PYTHON = "pyodide@314.0.8", "3.14"
TESTED, LOWEST = "pins/tested.txt", "pins/lowest.txt"
PINNED = ("-c", TESTED, "--build-constraints", TESTED)
BUILDS = [nox.param(build, id=build) for build in ("compiled", "pure")]
CHECKS = ("tests(compiled)", "docs", "lint", "tests(pure)", "lowest")
UV = (sys.executable, "-m", "uv")
WORKERS = ("-n", str(min(os.cpu_count() or 1, 4)), "--dist", "worksteal")

# Only the lint session has the type checkers and their caches.
TYPING_TESTS = "tests/test_typing.py"
# The tests of the compiled modules, which are where the two builds can differ.
CORE_TESTS = (
    "tests/cards",
    "tests/games",
    "tests/tricks",
    "tests/promises",
    "tests/bots/test_learning_table.py",
    "tests/envs/test_observations.py",
    "tests/test_analysis.py",
    "tests/test_chance.py",
    "tests/test_public_classes.py",
    "tests/test_soak.py",
    # Long runs of random deals. The transcripts in tests/promises show that both builds play alike.
    "--ignore-glob=*/test_referee*.py",
    "--ignore-glob=*/test_properties.py",
    "--deselect=tests/games/slovenian/test_openspiel.py",
)
DEPENDENCY_TESTS = (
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
QUICK_TESTS = (
    "tests/cards",
    "tests/promises",
    "tests/records",
    "tests/testing/test_check_variant.py",
    "tests/test_analysis.py",
    "tests/test_docstrings.py",
    "tests/test_public_classes.py",
    "tests/test_soak.py",
)


def wheel(session: nox.Session, build: str, *, optimise: bool = True) -> Path:
    """Make the wheel of one *build* for this session alone.

    Asked to install the checkout, uv could reuse the wheel that another session has just made.
    """
    folder = Path(session.virtualenv.location, "wheel")
    shutil.rmtree(folder, ignore_errors=True)
    settings = {
        "TAROT_PURE": str(int(build == "pure")),
        "MYPYC_OPT_LEVEL": "3" if optimise else "g",
    }
    flags = ("-q", "--wheel", "--python", session.virtualenv.location, "-b", TESTED, "-o", folder)
    session.run(*UV, "build", *flags, env=settings, external=True)
    return next(folder.glob("*.whl"))


def install(
    session: nox.Session, build: str, *groups: str, optimise: bool = True, pinned: bool = True
) -> None:
    """Install one build of the library, with every extra and these dependency groups."""
    extras = ",".join(PROJECT["project"]["optional-dependencies"])
    library = f"{wheel(session, build, optimise=optimise)}[{extras}]"
    requirements = nox.project.dependency_groups(PROJECT, *groups)
    session.install(library, *requirements, *(PINNED if pinned else ()))
    use_installed(session, build)


def use_installed(session: nox.Session, build: str) -> None:
    """Have the session's commands import the installed *build*, and not the checkout."""
    session.env.update(PYTHONSAFEPATH="1", TAROT_EXPECT_BUILD=build)
    session.env["OPENBLAS_NUM_THREADS"] = "1"  # Threads only slow the bots' small matrices.


@nox.session(venv_backend="none")
def check(session: nox.Session) -> None:
    """Run the default checks, two at a time."""

    def run(name: str) -> tuple[str, int, str]:
        started = time.monotonic()
        done = subprocess.run(
            [sys.executable, "-m", "nox", "-s", name],
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            text=True,
            check=False,
        )
        return name, done.returncode, f"{done.stdout}{name}: {time.monotonic() - started:.0f} s\n"

    session.log(f"Running {', '.join(CHECKS)}. Each reports when it ends.")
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
    """Check the style, the layers, and the types of the source, the tutorial and the examples."""
    install(session, "pure", "lint")
    session.run("ruff", "check", ".")
    session.run("ruff", "format", "--check", ".")
    session.run("lint-imports")
    session.run("mypy", "--strict", "tarot")
    session.run("pytest", TYPING_TESTS)


@nox.session
@nox.parametrize("build", BUILDS)
def tests(session: nox.Session, build: str) -> None:
    """Run all tests on the compiled build, or the core's on the pure; ``-- ARGS`` go to pytest."""
    install(session, build, "tests", optimise=False)
    default = WORKERS if build == "compiled" else CORE_TESTS
    session.run("pytest", "--ignore", TYPING_TESTS, *(session.posargs or default))


@nox.session
def docs(session: nox.Session) -> None:
    """Build the manual into build/html, and run its examples."""
    install(session, "pure", "docs")
    shutil.rmtree("build/doctrees", ignore_errors=True)
    for builder in ("html", "doctest"):  # The second reuses the pages that the first has parsed.
        flags = ("-q", "-n", "-W", "-d", "build/doctrees", "-b", builder)
        session.run("sphinx-build", *flags, "docs", f"build/{builder}")
    session.run("python", "-m", "doctest", "README.md", "PYPI.md", "CONTRIBUTING.md")


@nox.session
def lowest(session: nox.Session) -> None:
    """Try the lowest declared version of every dependency, on the tests that use them."""
    session.install("-r", LOWEST)
    session.install("--no-deps", str(wheel(session, "pure")))
    use_installed(session, "pure")
    session.run("pytest", *DEPENDENCY_TESTS)


@nox.session
@nox.parametrize("build", BUILDS)
def thorough(session: nox.Session, build: str) -> None:
    """Run all tests on each build as users get it, with more deals in the random ones."""
    install(session, build, "tests")
    arguments = ("--ignore", TYPING_TESTS, *WORKERS, *session.posargs)
    session.run("pytest", *arguments, env={"TAROT_THOROUGH": "1"})


@nox.session(reuse_venv=False)
def newest(session: nox.Session) -> None:
    """Run all tests on the optimised build, with the newest release of every dependency."""
    install(session, "compiled", "tests", pinned=False)
    session.run("pytest", "--ignore", TYPING_TESTS, *WORKERS, *session.posargs)


@nox.session(python=PYTHONS)
def pythons(session: nox.Session) -> None:
    """Run the quick tests on the optimised build, in every supported Python."""
    library = f"{wheel(session, 'compiled')}[bots,learning,png,sheets]"
    session.install(library, "hypothesis", "pytest", *PINNED)
    use_installed(session, "compiled")
    session.run("pytest", *(session.posargs or QUICK_TESTS))


@nox.session
def pyodide(session: nox.Session) -> None:
    """Install the pure wheel in Pyodide under Node.js, and play, score, record and draw."""
    folder = Path(session.virtualenv.location, "pyodide")
    shutil.rmtree(folder, ignore_errors=True)
    target = ("--target", str(folder / "installer"), "--python-version", PYODIDE_PYTHON)
    session.install("micropip", *target, *PINNED)
    session.run(*UV, "build", "-q", "--wheel", "-o", folder, env={"TAROT_PURE": "1"}, external=True)
    session.run("npm", "install", "--silent", "--prefix", folder, PYODIDE, external=True)
    session.run("node", "tests/browser/pyodide.mjs", folder, external=True)


@nox.session(venv_backend="none")
def pins(session: nox.Session) -> None:
    """Pin what is not yet pinned; with ``-- --upgrade``, move every pin to the newest release."""
    project, groups = PROJECT["project"], PROJECT["dependency-groups"]
    declared = [
        *project["dependencies"],
        *itertools.chain(*project["optional-dependencies"].values()),
    ]
    building = PROJECT["build-system"]["requires"]
    wanted = {
        TESTED: [*declared, *building, *itertools.chain(*groups.values())],
        LOWEST: [*(each.replace(">=", "==") for each in declared), *groups["lowest"]],
    }
    listed = Path(session.cache_dir, "requirements.txt")
    for path, requirements in wanted.items():
        listed.write_text("\n".join(requirements), "utf-8")
        flags = ["--universal", "--python-version", "3.11", "--no-annotate", "--quiet"]
        flags += ["--custom-compile-command", "nox -s pins"]
        session.run(*UV, "pip", "compile", listed, "-o", path, *flags, *session.posargs)


@nox.session(venv_backend="venv")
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
@nox.parametrize("build", BUILDS)
def bench(session: nox.Session, build: str) -> None:
    """Measure beside OpenSpiel; arguments after ``--`` name the benchmarks to run."""
    session.env["UV_COMPILE_BYTECODE"] = "1"  # As pip does, or start-up would seem slow.
    install(session, build, "bench")
    session.run("python", "benchmarks/run.py", build, *session.posargs)


@nox.session
def coverage(session: nox.Session) -> None:
    """Run all tests on the pure build, and demand 95% of its lines and branches."""
    install(session, "pure", "tests", "coverage")
    measure = ("coverage", "run", "--branch", "--source=tarot")
    session.run(*measure, "-m", "pytest", "--ignore", TYPING_TESTS, env={"PYTHONSAFEPATH": None})
    session.run("coverage", "report", "--skip-covered", "--show-missing", "--fail-under=95")


@nox.session
@nox.parametrize("build", BUILDS)
def fuzz(session: nox.Session, build: str) -> None:
    """Fuzz every parser, unseeded; the argument after ``--`` is the examples for each."""
    install(session, build, "tests")
    examples = session.posargs[0] if session.posargs else "1000"
    settings = {"HYPOTHESIS_PROFILE": "thorough", "TAROT_FUZZ_EXAMPLES": examples}
    session.run("pytest", "-n", "auto", "tests/fuzz", env=settings)


@nox.session
def browser(session: nox.Session) -> None:
    """Try the example table in Chromium; arguments after ``--`` go to pytest."""
    if not shutil.which("chromedriver"):
        session.error("install Chromium and its driver: on Debian, chromium and chromium-driver")
    install(session, "compiled", "browser")
    session.run("pytest", "tests/browser/table.py", *session.posargs)


@nox.session
def typescript(session: nox.Session) -> None:
    """Make TypeScript types from every variant's schemas, and check real data against them."""
    install(session, "pure")
    session.run("python", "tests/browser/typescript.py", session.create_tmp())


@nox.session
def referees(session: nox.Session) -> None:
    """Compare six games with their referees at length; after ``--``, the deals of each."""
    install(session, "compiled", "tests")
    deals = session.posargs[0] if session.posargs else "5000"
    settings = {"TAROT_REFEREE_DEALS": deals, "TAROT_THOROUGH": "1"}
    session.run("pytest", "-n", "auto", "tests/games/test_referees.py", env=settings)


@nox.session
@nox.parametrize("build", BUILDS)
def soak(session: nox.Session, build: str) -> None:
    """Play a million French deals and 20,000 of each other variant; ``-- 0.1`` plays a tenth."""
    install(session, build, "tests")
    session.run("python", "-m", "soak", *session.posargs, env={"PYTHONPATH": "tests/support"})
