import re
from contextlib import suppress

import pytest
from playwright.sync_api import Error as PlaywrightError
from playwright.sync_api import expect

from benchmarks.rig import PHONE
from tests.browser.steps import choose_language, expect_no_sideways_scrolling
from tests.helpers import eventually
from tools.audit.samples import sample_csv

MARK = "private7c1"
COPY = "![x](y)"


def upload(page, data):
    file = {"name": f"{MARK}.csv", "mimeType": "text/csv", "buffer": data}
    page.locator("input[type=file]").first.set_input_files(file)


def choose(page, menu, option):
    """A menu closes if the page moves under it, so open it again as a person would."""

    def is_chosen():
        menu.scroll_into_view_if_needed()
        page.wait_for_timeout(500)
        menu.click()
        with suppress(PlaywrightError):
            page.get_by_role("option", name=option).click(timeout=4000)
            return True
        return False

    assert eventually(is_chosen)


@pytest.mark.verify
def test_upload_overrule_and_download_while_the_file_stays_private(visit, cache_folder):
    header = f"a.b[0],=1+1,{MARK},purpose,<b>,{COPY},outcome\n".encode()
    page = visit("your-data")
    upload(page, header + sample_csv("loans").partition(b"\n")[2])
    honest = page.locator(".lab-stats .honest b")
    finding = page.locator('[class*="st-key-finding-target-copy"]')
    expect(finding).to_contain_text(f"“{COPY}”")
    expect(page.locator(".lab-grid")).to_contain_text("<b>")
    expect(honest).not_to_have_text("100.00%")

    expect(page.locator(".st-key-progress")).to_have_count(0)
    expect(page.locator(".st-key-audit svg.marks")).to_have_count(2)
    choose(page, finding.get_by_role("combobox"), COPY)
    page.keyboard.press("Escape")
    expect(finding).to_contain_text("stayed in the model as legitimate")
    expect(honest).to_have_text(re.compile(r"100\.00%|99\."))
    expect(page.locator(".st-key-audit img")).to_have_count(0)
    with page.expect_download() as download:
        page.get_by_role("button", name="Download the report").click()
    report = download.value.path().read_text(encoding="utf-8")
    assert f"“{COPY}” stayed in the model" in report
    assert "“&lt;b&gt;”" in report

    choose_language(page, "中文")
    expect(finding).to_contain_text("使用者认定没有问题")
    page.get_by_role("link", name="splitlab").click()
    page.locator(".st-key-course").get_by_text("你自己的数据").click()
    expect(finding).to_contain_text("使用者认定没有问题")
    expect(page).to_have_url(re.compile(r"/your-data\?lang=zh&present=0$"))
    page.set_viewport_size(PHONE)
    expect_no_sideways_scrolling(page)

    upload(page, b"only,a,header\n")  # under the same name
    expect(page.locator(".st-key-refusal")).to_be_visible()
    expect(honest).to_have_count(0)
    for path in cache_folder.rglob("*"):
        assert not (path.is_file() and MARK.encode() in path.read_bytes())


@pytest.mark.verify
def test_one_click_leaves_out_a_column_that_the_score_leans_on(visit):
    page = visit("your-data")
    page.get_by_role("button", name="Seedlings").click()
    leaning = page.locator('[class*="st-key-finding-leaning"]')
    name = re.search("“.*?”", leaning.inner_text(timeout=120_000))[0]
    leaning.get_by_role("button").first.click()
    expect(page.locator(".st-key-audit")).to_contain_text(f"(not known when predicting): {name}")
    expect(leaning).not_to_contain_text(name)
