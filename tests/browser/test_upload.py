import pytest
from playwright.sync_api import expect

from tests.browser.steps import KEEP_SOCKETS, sleep_and_wake
from tools.audit.samples import sample_csv

FILE = {"name": "mine.csv", "mimeType": "text/csv", "buffer": b"x,y\n1,a\n2,b\n"}


@pytest.mark.verify
def test_after_a_long_sleep_the_page_asks_for_the_file_again(visit):
    page = visit("your-data", script=KEEP_SOCKETS)
    preview, notice = page.locator(".lab-grid"), page.get_by_text("Upload the file again")
    in_uploader = page.get_by_test_id("stFileUploader").get_by_text("mine.csv")

    def upload():
        page.locator("input[type=file]").set_input_files(FILE)
        expect(in_uploader).to_be_visible()

    for take in upload, page.locator(".st-key-sample-patients button").click, upload:
        take()
        expect(preview).to_be_visible()
        expect(notice).to_have_count(0)
        sleep_and_wake(page)
        expect(notice).to_be_visible()
        expect(in_uploader).to_have_count(0)

    upload()
    expect(page.locator(".st-key-refusal")).to_contain_text("An audit needs")
    page.get_by_test_id("stFileUploader").get_by_role("button", name="Remove").click()
    expect(preview).to_have_count(0)
    expect(notice).to_have_count(0)


@pytest.mark.verify
def test_a_test_file_is_added_and_removed(visit):
    header, *rows = sample_csv("seedlings").splitlines(keepends=True)
    train, test = (b"".join([header, *part]) for part in (rows[:300], rows[260:]))
    page = visit("your-data")
    scores = page.locator(".st-key-audit-scores")
    page.locator("input[type=file]").set_input_files(FILE | {"buffer": train})
    expect(scores).to_contain_text("With no fix applied")
    page.get_by_text("Already have a separate test file?").click()
    page.locator(".st-key-test-fold input[type=file]").set_input_files(FILE | {"buffer": test})
    expect(scores).to_contain_text("Test rows that cross the split: 40 of 240")
    page.get_by_role("button", name="Remove the test file").click()
    expect(scores).not_to_contain_text("Your test file")
