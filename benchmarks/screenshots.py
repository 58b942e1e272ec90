"""Remakes the pictures in docs/images."""

import base64
import io
from typing import Any

from PIL import Image
from playwright.sync_api import Page

from .rig import PROJECTOR, ROOT, chromium, settle, warm_server

IMAGES = ROOT / "docs" / "images"
SHOTS = {
    "seed-lottery": "seed-lottery?reveal=1&slide=3",
    "leakage": "leakage?reveal=1&slide=3",
}
_FRAME_SECONDS = 0.08
_ANIMATION_SIZE = (896, 504)


def film(page: Page, presses: list[str]) -> list[Image.Image]:
    """Evenly spaced frames, taken while these buttons are pressed in turn."""
    painted: list[tuple[float, str]] = []
    session = page.context.new_cdp_session(page)

    def keep(frame: dict[str, Any]) -> None:
        painted.append((frame["metadata"]["timestamp"], frame["data"]))
        session.send("Page.screencastFrameAck", {"sessionId": frame["sessionId"]})

    session.on("Page.screencastFrame", keep)
    session.send("Page.startScreencast", {"format": "png"})
    for name in presses:
        page.wait_for_timeout(1400)
        page.get_by_role("button", name=name, exact=True).click()
    page.wait_for_timeout(1400)
    session.send("Page.stopScreencast")

    frames, moment = [], painted[0][0]
    while moment < painted[-1][0] + 1.5:
        newest = [data for time, data in painted if time <= moment][-1]
        frames.append(Image.open(io.BytesIO(base64.b64decode(newest))).convert("RGB"))
        moment += _FRAME_SECONDS
    return [frame.resize(_ANIMATION_SIZE, Image.Resampling.LANCZOS) for frame in frames]


def main() -> None:
    with warm_server() as server, chromium() as browser:
        page = browser.new_page(viewport=PROJECTOR, locale="en")
        for name, link in SHOTS.items():
            page.goto(f"{server.url}/{link}")
            settle(page)
            page.screenshot(path=IMAGES / f"{name}.png")

        page.goto(f"{server.url}/split?reveal=1")
        settle(page)
        first, *rest = film(page, ["Split", *["Split again"] * 4])
        first.save(
            IMAGES / "split.gif",
            save_all=True,
            append_images=rest,
            duration=1000 * _FRAME_SECONDS,
            loop=0,
        )


if __name__ == "__main__":
    main()
