import pytest
from playwright.sync_api import expect

from benchmarks.rig import PHONE
from lessons.practice.check import sample
from tests.browser.steps import choose_language, expect_address, expect_no_sideways_scrolling
from tests.tools.check.checking import IDIOMS

MARK = "private7c1 <img src=x> **b** :red[c]"


@pytest.mark.verify
def test_pasted_code_is_marked_and_stays_private(visit, cache_folder):
    page = visit("your-code", viewport=PHONE)
    page.get_by_label("Paste Python code").fill(IDIOMS["a scaler first"][0].replace("here", MARK))
    page.get_by_role("button", name="Check it").click()
    finding = page.locator('[class*="st-key-finding-0"]')
    expect(finding.locator(".lab-code .leaky")).to_contain_text(MARK)
    expect(finding).to_contain_text("In our catalogue, scaling first turns")
    expect(page.locator(".st-key-check img")).to_have_count(0)
    expect_no_sideways_scrolling(page)
    assert "private" not in page.url
    expect(visit("your-code").get_by_label("Paste Python code")).to_have_value("")
    assert not any(b"private7c1" in p.read_bytes() for p in cache_folder.rglob("*") if p.is_file())

    with page.expect_popup() as lesson:  # so the code stays where it is
        finding.get_by_role("link").click()
    expect_address(lesson.value, "leak-catalogue", leak="scaling", slide="1")
    expect(finding).to_contain_text(MARK)
    choose_language(page, "中文")
    expect(finding).to_contain_text("影响通常很小")


@pytest.mark.verify
def test_a_notebook_a_sample_and_a_damaged_file(visit):
    page = visit("your-code")

    def upload(data):
        file = {"name": f"{MARK}.ipynb", "mimeType": "application/json", "buffer": data}
        page.locator("input[type=file]").set_input_files(file)

    upload(sample("tuned"))
    expect(page.locator(".st-key-check")).to_contain_text("110 of 114 test rows")
    page.get_by_role("button", name="A Pipeline").click()
    expect(page.locator(".st-key-check")).to_contain_text("does not prove")
    upload(sample("tuned")[:99])
    expect(page.locator(".st-key-check")).to_contain_text("not a whole notebook")
