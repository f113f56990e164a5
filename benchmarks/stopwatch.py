"""Times a widget in real JupyterLab, on the browser's own clock."""

import tempfile
from contextlib import contextmanager
from pathlib import Path

import nbformat
import numpy as np

from tests.browser.lab import Notebook, chromium, jupyter_lab

ROOT = Path(__file__).parents[1]
# Longer than an explorer's pause and its sharp frame, so that each press meets an idle kernel.
REST = 450
# A picture has arrived when an image has loaded, an SVG path has changed, or a canvas is drawn on.
WATCH = """root => {
  const watch = (window.watch = {pressed: 0, pictures: [], moved: 0});
  const seen = (_, arrived = performance.now()) => requestAnimationFrame(() => {
    const painted = new MessageChannel();
    painted.port1.onmessage = () => watch.pictures.push([arrived, performance.now()]);
    painted.port2.postMessage(0);
  });
  const loaded = image => image.complete || new Promise(done => image.addEventListener('load', done));
  addEventListener('keydown', event => { watch.pressed = event.timeStamp; watch.pictures = [] }, true);
  addEventListener('mousemove', event => { watch.moved = event.timeStamp }, true);
  new MutationObserver(changes => {
    const added = changes.flatMap(change => [...change.addedNodes]).filter(node => node.querySelectorAll);
    const images = added.flatMap(node => node.matches('img') ? [node] : [...node.querySelectorAll('img')]);
    if (images.length) Promise.all(images.map(loaded)).then(seen);
    else if (changes.some(change => change.attributeName == 'd')) seen();
  }).observe(root, {subtree: true, childList: true, attributeFilter: ['d']});
  const draw = CanvasRenderingContext2D.prototype.drawImage;
  CanvasRenderingContext2D.prototype.drawImage = function (...given) {
    draw.apply(this, given);
    if (root.contains(this.canvas)) seen();
  };
}"""


@contextmanager
def laboratory():
    """A browser, a server, and the folder that it serves."""
    with tempfile.TemporaryDirectory() as folder, chromium() as browser, jupyter_lab(folder) as server:
        yield browser, server, Path(folder)


@contextmanager
def showing(browser, server, folder, code, **window):
    """A notebook of one cell, run and watched. Yields the cell's output."""
    source = f"import sys; sys.path.insert(0, {str(ROOT)!r})\n"
    source += f"import fourfold as ff\nfrom benchmarks import figures\n{code}"
    kernel = {"kernelspec": {"name": "python3", "display_name": "Python"}}
    name = f"{len(list(folder.iterdir()))}.ipynb"
    nbformat.write(
        nbformat.v4.new_notebook(cells=[nbformat.v4.new_code_cell(source)], metadata=kernel), folder / name
    )
    with Notebook(browser, server, name, **window) as notebook:
        notebook.run_all()
        output = notebook.page.locator(".jp-Cell-outputArea").first
        output.locator(".ff-panels img, img[src*=png], canvas, .main-svg").first.wait_for()
        notebook.page.wait_for_timeout(1000)
        output.evaluate(WATCH)
        yield output


def answer_time(slider, presses):
    """Median milliseconds from an arrow key until the new picture has arrived, and has been painted."""
    page, times = slider.page, []
    here, last = (float(slider.get_attribute(f"aria-value{name}")) for name in ("now", "max"))
    key = "ArrowLeft" if here > last / 2 else "ArrowRight"
    slider.focus()
    for _ in range(presses + 1):
        if float(slider.get_attribute("aria-valuenow")) in (0, last) and times:
            key = "ArrowRight" if key == "ArrowLeft" else "ArrowLeft"
        page.keyboard.press(key)
        page.wait_for_timeout(REST)
        page.wait_for_function("watch.pictures.length")
        times.append(page.evaluate("watch.pictures[0].map(time => time - watch.pressed)"))
    return np.median(times[1:], axis=0)


def both(values, unit):
    """The figures for arrived and painted."""
    return "{:.1f}{unit} / {:.1f}{unit}".format(*values, unit=unit)
