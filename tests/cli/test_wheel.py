"""The package as a user gets it: built, installed in a new environment, used from elsewhere."""

import subprocess
import sys
import zipfile

import pytest
from playwright.sync_api import expect

from benchmarks import rig

pytestmark = pytest.mark.wheel

UV = sys.executable, "-m", "uv"


def call(*command, cwd=rig.ROOT):
    return subprocess.run(command, cwd=cwd, check=True, stdout=subprocess.PIPE, text=True).stdout


@pytest.fixture(scope="module")
def home(tmp_path_factory):
    home = tmp_path_factory.mktemp("installed")
    call(sys.executable, "-m", "build", "--installer=uv", "--outdir", home)
    call(*UV, "venv", "-q", "-p", sys.executable, home / "env")
    (wheel,) = home.glob("*.whl")
    call(*UV, "pip", "install", "-q", "-p", home / "env", "-c", "requirements.txt", wheel)
    return home


def test_only_one_name_reaches_site_packages(home):
    names = zipfile.ZipFile(next(home.glob("*.whl"))).namelist()
    assert {name.split("/")[0] for name in names if "dist-info" not in name} == {"splitlab"}
    assert "splitlab/py.typed" in names


def test_the_library_works_and_loads_no_streamlit_and_no_top_level_package_of_ours(home):
    code = """import splitlab, sys
print(splitlab.sample_worth(569, 0.3).n_test, splitlab.audit.__module__)
print({"streamlit", "core", "tools"} & set(sys.modules))"""
    printed = call(home / "env/bin/python", "-c", code, cwd=home)
    assert printed == "171 splitlab.tools.audit.run\nset()\n"


def test_the_command_serves_a_lesson(home):
    command = [str(home / "env/bin/splitlab"), "--no-browser", "--port"]
    with rig.serving(home / "cache", command) as server, rig.chromium() as browser:
        page = browser.new_page(locale="en")
        page.goto(f"{server.url}/seed-lottery?reveal=1&draws=200")
        expect(page.locator(".lab-sentence")).to_contain_text("6.43 points", timeout=120_000)
    assert "You can now view" not in server.log.read_text()  # our config file was found


def test_streamlit_run_works_in_the_checkout(home):
    run = [str(home / "env/bin/streamlit"), "run", str(rig.ROOT / "app.py")]
    with rig.serving(home / "cache", [*run, "--server.headless=true", "--server.port"]) as server:
        assert server.process.poll() is None
    assert f"splitlab is at {server.url}" in server.log.read_text()


def test_the_other_commands_work_or_name_their_extra(home):
    (home / "table.csv").write_text("x,y\n" + "".join(f"{n % 7}.5,{n % 2}\n" for n in range(30)))
    splitlab = home / "env/bin/splitlab"
    assert '"rows": 30' in call(splitlab, "audit", "table.csv", "--target=y", "--json", cwd=home)
    export = subprocess.run([splitlab, "export", "out"], cwd=home, capture_output=True, text=True)
    assert (export.returncode, export.stderr.count("\n")) == (2, 1)
    assert ".[export]" in export.stderr
