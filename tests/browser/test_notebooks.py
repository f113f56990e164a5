"""Every notebook as a student meets it."""

import nbformat
import pytest
from playwright.sync_api import expect

from fourfold.start import FIRST, course_folder, notebooks
from tests.browser.accessibility import serious_faults
from tests.browser.lab import Notebook

NAMES = [path.relative_to(course_folder()).as_posix() for path in notebooks()]
GIVE_ID = "root => '#' + (root.id = 'explorer' + Math.random().toString(36).slice(2))"


def kinds_of_output(path):
    """Per cell: "explorer", "picture" or ""."""
    for cell in nbformat.read(path, 4).cells:
        marks = [output.get("metadata", {}) for output in cell.get("outputs", [])]
        if any("explorer" in mark.get("fourfold", {}) for mark in marks):
            yield "explorer"
        else:
            yield "picture" if any("image/png" in mark for mark in marks) else ""


def shows_every_picture(notebook, path):
    for cell, kind in zip(notebook.cells(), kinds_of_output(path), strict=True):
        if kind:
            picture = cell.locator(".jp-OutputArea-output img[alt]").first
            expect(picture).to_be_visible()
            assert (
                picture.evaluate("async image => { await image.decode(); return image.naturalWidth }") > 300
            )
    expect(notebook.page.get_by_text("Error displaying widget")).to_have_count(0)


def state(explorer):
    """The pictures and the words, once the sharp frame has come."""
    sharp = "root => [...root.querySelectorAll('.ff-panels img')].every(i => i.naturalWidth > 1.9 * i.width)"
    explorer.page.wait_for_function(sharp, arg=explorer.element_handle())
    return explorer.locator(".ff-figure").evaluate(
        "root => ({pictures: [...root.querySelectorAll('img')].map(i => i.src), words: root.innerText})"
    )


def after(explorer, action):
    """Act, and wait until the figure has been replaced."""
    old = explorer.locator(".ff-figure").element_handle()
    action()
    explorer.page.wait_for_function("old => !old.isConnected", arg=old, timeout=20_000)
    expect(explorer.locator(".ff-error")).to_have_count(0)
    return state(explorer)


def move_every_control(explorer):
    start, height = state(explorer), explorer.bounding_box()["height"]
    seen = []
    for slider in explorer.get_by_role("slider").all():
        here = slider.get_attribute("aria-valuenow")
        ends = {"Home": slider.get_attribute("aria-valuemin"), "End": slider.get_attribute("aria-valuemax")}
        for key in (key for key, end in ends.items() if end != here):
            seen.append(after(explorer, lambda slider=slider, key=key: slider.press(key)))
            assert explorer.bounding_box()["height"] == pytest.approx(height, abs=1), "the page must not jump"
    for menu in explorer.get_by_role("combobox").all():
        key = "ArrowUp" if menu.evaluate("menu => menu.selectedIndex") else "ArrowDown"
        seen.append(after(explorer, lambda menu=menu, key=key: menu.press(key)))
    for part in ("pictures", "words"):
        assert any(shown[part] != start[part] for shown in seen), f"the {part} never changed"
    assert after(explorer, lambda: explorer.get_by_role("button", name="Reset").press("Enter")) == start


@pytest.mark.parametrize("name", NAMES)
def test_a_notebook_shows_its_pictures_then_runs_and_every_control_works(browser, server, course, name):
    with Notebook(browser, server, name) as notebook:
        shows_every_picture(notebook, course / name)
        notebook.run_all()
        for cell, kind in zip(notebook.cells(), kinds_of_output(course / name), strict=True):
            if kind == "explorer":
                move_every_control(cell.locator(".ff-explorer"))
                faults = serious_faults(notebook.page, cell.locator(".ff-explorer").evaluate(GIVE_ID))
                assert faults == []
        outputs = [output for cell in notebook.outputs() for output in cell]
        assert [out for out in outputs if out["output_type"] == "error" or out.get("name") == "stderr"] == []
        assert notebook.errors == []


def test_dragging_typing_saving_a_figure_and_rerunning(browser, server, course):
    with Notebook(browser, server, FIRST) as notebook:
        notebook.run_all()
        explorer, mouse = notebook.page.locator(".ff-explorer"), notebook.page.mouse
        explorer.get_by_role("slider", name="Share who are sick (%)").hover()
        mouse.down()
        mouse.move(0, explorer.bounding_box()["y"] + 15, steps=25)
        mouse.up()
        expect(explorer).to_contain_text("When 0.1% are sick")

        box = explorer.get_by_role("spinbutton", name="Share who are sick (%)")
        box.fill("0.17")
        box.press("Enter")
        expect(explorer.get_by_alt_text("When 0.17% are sick")).to_be_visible()

        for number in (1, 2):
            explorer.get_by_role("button", name="Save figure").click()
            expect(explorer).to_contain_text(f"taste-{number}.png")
        with notebook.page.expect_download() as download:
            explorer.get_by_role("link", name="Download it").click()
        assert download.value.path().read_bytes() == (course / "taste-2.png").read_bytes()

        notebook.run_all()
        expect(explorer).to_contain_text("When 50% are sick")
        move_every_control(explorer)


def test_a_notebook_that_was_run_and_saved_still_shows_its_pictures(browser, server, course):
    (course / "saved.ipynb").write_bytes((course / FIRST).read_bytes())
    run_save_and_reopen(browser, server, course / "saved.ipynb")


def run_save_and_reopen(browser, server, path):
    before = path.read_bytes()
    with Notebook(browser, server, path.name) as notebook:
        notebook.run_all()
        expect(notebook.page.locator(".ff-explorer")).to_be_visible()
        notebook.command("docmanager:save")
    assert path.read_bytes() != before
    with Notebook(browser, server, path.name) as notebook:
        shows_every_picture(notebook, path)
