"""The app as it is installed and hosted."""

import shutil
import subprocess
import sys
import zipfile
from contextlib import ExitStack, contextmanager

import psutil
import pytest
from playwright.sync_api import expect

from tests.browser.app import ROOT, free_port, need, serve

TABLE = b"x,y\n1,0\n2,0\n3,1\n4,0\n5,1\n6,1\n"


def upload_and_play(viewer):
    viewer.open("Data", wait="input[type=file]:not(:disabled) >> xpath=..")
    viewer.page.locator(".stMain input[type=file]").set_input_files(
        {"name": "t.csv", "mimeType": "text/csv", "buffer": TABLE}
    )
    viewer.page.wait_for_url("**data=upload*")
    viewer.page.locator(".stSidebar").get_by_role("link", name="Descent").click()
    viewer.page.wait_for_selector('.lr-player[data-run] [data-panel="surface"]')


def answers(viewer, rate):
    """The page reconnects by itself, and then a control works."""
    expect(viewer.page.locator('.stApp[data-test-connection-state="CONNECTED"]')).to_be_attached(
        timeout=90_000
    )
    with viewer.redrawn("run"):
        viewer.enter("Type a value for α", rate)
    assert viewer.number("rate") == rate


def test_the_wheel_runs_from_any_folder_on_loopback(new_viewer, tmp_path):
    subprocess.run(
        [sys.executable, "-m", "hatchling", "build", "-t", "wheel", "-d", tmp_path], cwd=ROOT, check=True
    )
    (wheel,) = tmp_path.glob("*.whl")
    tops = {name.split("/")[0] for name in zipfile.ZipFile(wheel).namelist() if "dist-info" not in name}
    assert tops == {"lr_core", "lr_explorer"}
    site = tmp_path / "site"
    subprocess.run(
        [sys.executable, "-m", "pip", "install", "-q", "--no-deps", "--no-index", "--target", site, wheel],
        check=True,
    )
    command = [shutil.which("lr-explorer", path=site / "bin"), "--no-browser", "--port"]
    with serve(command, cwd=tmp_path, env={"PYTHONPATH": str(site)}) as server:
        viewer = new_viewer(server.url).open("Descent", data="iris", lang="zh")
        expect(viewer.page.get_by_role("button", name="播放")).to_be_visible()
        expect(viewer.page.get_by_test_id("stSidebarNav")).to_have_count(0)  # the packaged config is honoured
        assert {each.laddr.ip for each in psutil.Process(server.pid).net_connections()} == {"127.0.0.1"}
        viewer.page.close()


def test_after_a_restart_a_page_has_the_same_run_or_asks_for_its_upload(new_viewer):
    port = free_port()
    with serve(port=port) as server:
        plain, uploader = new_viewer(server.url).open("Descent", data="iris", step=9), new_viewer(server.url)
        answers(plain, 0.5)
        run = plain.player.get_attribute("data-run")
        upload_and_play(uploader)
    with serve(port=port):
        expect(uploader.page.get_by_role("alert")).to_contain_text("Upload it again", timeout=90_000)
        assert (plain.step, plain.player.get_attribute("data-run")) == (9, run)
        answers(plain, 0.25)
        assert plain.query["data"] == "iris"
        for viewer in (plain, uploader):
            viewer.page.close()


@contextmanager
def nginx(folder, ports):
    """The documented configuration, on ports of our own."""
    program = need(shutil.which("nginx") or shutil.which("/usr/sbin/nginx"), "This test needs nginx.")
    port, site = free_port(), (ROOT / "docs" / "nginx.conf").read_text("utf-8")
    for old, new in {
        ":8501": f":{ports[0]}",
        ":8502": f":{ports[1]}",
        "listen 80": f"listen 127.0.0.1:{port}",
    }.items():
        site = site.replace(old, new)
    scratch = "".join(
        f"{kind}_temp_path {folder}/{kind};" for kind in ("client_body", "proxy", "fastcgi", "uwsgi", "scgi")
    )
    alone = f"daemon off; master_process off; pid {folder}/pid; events {{}}"
    (folder / "nginx.conf").write_text(f"{alone} http {{ access_log off; {scratch} {site} }}")
    command = ["sh", "-c", f'exec "{program}" -e /dev/null -c "{folder}/nginx.conf"']
    with serve(command, port=port, path="/lr") as proxy:
        yield proxy.url


@pytest.mark.skipif(sys.platform == "win32", reason="nginx is started through sh")
def test_two_replicas_behind_nginx_outlive_one_of_them(new_viewer, tmp_path):
    env = {"STREAMLIT_SERVER_BASE_URL_PATH": "lr", "STREAMLIT_SERVER_COOKIE_SECRET": "the same for both"}
    with ExitStack() as stack:
        ports = [free_port(), free_port()]
        replicas = [stack.enter_context(serve(port=port, env=env, path="/lr")) for port in ports]
        viewer = new_viewer(stack.enter_context(nginx(tmp_path, ports)))
        upload_and_play(viewer)  # works only if the upload reaches the replica that holds the session
        viewer.open("Descent", data="penguins", step=6)
        viewer.page.wait_for_timeout(500)
        (serving,) = [
            replica
            for replica in replicas
            if any(each.status == "ESTABLISHED" for each in psutil.Process(replica.pid).net_connections())
        ]
        serving.kill()
        serving.wait()
        viewer.page.wait_for_timeout(1000)
        answers(viewer, 0.5)
        assert (viewer.step, viewer.query["data"]) == (6, "penguins")
        viewer.page.close()
