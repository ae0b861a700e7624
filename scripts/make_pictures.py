"""Redraws docs/images from real output. Run it from the repository's root; it needs chromium."""

import html
import re
import shutil
import subprocess
import tempfile
from pathlib import Path

from playwright.sync_api import Page, sync_playwright

IMAGES = Path("docs/images")
ANALYZE = "kernelfit analyze examples/kernels/demo.ll -t gfx900,MI300X"
STYLE = """
body { margin: 0 }
pre { width: 80ch; margin: 0; padding: 18px 22px; background: #14171c; color: #dfe3e9;
      font: 13px/1.35 "DejaVu Sans Mono", monospace }
.s1 { font-weight: bold } .s2 { color: #8d97a5 } .s31 { color: #ff8078 } .s32 { color: #5fce88 } .s33 { color: #eeb04d }
"""


def draw_terminal(page: Page) -> None:
    output = subprocess.run([*ANALYZE.split(), "--color", "always"], capture_output=True, text=True, check=True).stdout
    text = html.escape(f"\x1b[1m$ {ANALYZE}\x1b[0m\n{output}").replace("\x1b[0m", "</span>")
    text = re.sub(r"\x1b\[([\d;]+)m", lambda codes: f'<span class="s{codes[1].replace(";", " s")}">', text)
    page.set_content(f"<style>{STYLE}</style><pre>{text}</pre>")
    page.locator("pre").screenshot(path=IMAGES / "terminal.png")


def draw_page(page: Page) -> None:
    with tempfile.TemporaryDirectory() as directory:
        report = Path(directory, "report.html")
        subprocess.run([*ANALYZE.split(), "-o", report], check=True)
        page.goto(report.as_uri())
        page.locator(".rows .row", has_text=re.compile("matmul.*gfx900")).locator(".name").click()
        page.locator("aside h3").first.evaluate("heading => heading.scrollIntoView()")
        page.locator("aside").evaluate("panel => panel.scrollBy(0, -64)")
        page.screenshot(path=IMAGES / "page.png", scale="css")


if __name__ == "__main__":
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        for draw in (draw_terminal, draw_page):
            draw(browser.new_page(viewport={"width": 1500, "height": 1000}, device_scale_factor=1.5))
