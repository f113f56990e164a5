"""From a file to a saved figure and table, without code."""

import nbformat
import pytest
from playwright.sync_api import expect

from tests.browser.accessibility import serious_faults
from tests.browser.lab import Notebook
from tests.test_reading import ROWS, excel

STUDY = "Étude 7;\n;\nOutcome;$level$ <i>\n<b>cancer;2,5\nbénin;1\n<b>Cancer ;3\nbénin;2,5\nbénin;\n"


@pytest.fixture
def notebook(browser, server, course, request):
    name = f"{request.node.name}.ipynb"
    cells = [
        "import fourfold as ff\nff.upload()",
        "import ipywidgets\nlen(ipywidgets.widgets.widget._instances)",
    ]
    kernel = nbformat.read(course / "08_your_own_data.ipynb", 4).metadata
    made = nbformat.v4.new_notebook(cells=list(map(nbformat.v4.new_code_cell, cells)), metadata=kernel)
    nbformat.write(made, course / name)
    with Notebook(browser, server, name, height=1800) as opened:
        opened.run_all()
        yield opened
        assert opened.errors == []


def upload(panel, name, content):
    with panel.page.expect_file_chooser() as chooser:
        panel.get_by_role("button", name="Upload a file").press("Enter")
    chooser.value.set_files({"name": name, "mimeType": "application/octet-stream", "buffer": content})
    expect(panel).to_contain_text(name)


def choose(panel, **choices):
    for menu, text in choices.items():
        # ipywidgets writes the spaces in an option as no-break spaces.
        panel.get_by_role("combobox", name=menu).select_option(label=text.replace(" ", "\xa0"))


def try_biopsies(panel):
    panel.get_by_role("button", name="Try the biopsies").press("Enter")
    choose(panel, truth="diagnosis", positive="malignant", score="mean_radius")
    expect(panel.get_by_role("row", name="AUC")).to_contain_text("0.917 to 0.958")


def test_an_untidy_file_becomes_a_figure_and_a_table(notebook, course):
    panel = notebook.page.locator(".ff-upload")
    expect(panel).to_contain_text("10 MB")
    upload(panel, "study.csv", STUDY.encode("cp1252"))
    choose(panel, truth="Outcome", score="$level$ <i>")
    expect(panel.get_by_role("status")).to_contain_text("Choose the positive label")
    choose(panel, positive="<b>cancer")
    expect(panel.get_by_role("alert")).to_contain_text("score in row 8. Fill them in, or tick “Leave out")
    panel.get_by_role("checkbox", name="Leave out").press("Space")
    expect(panel.get_by_role("row", name="AUC")).to_contain_text("0.875")
    expect(panel.get_by_role("row", name="Rows left out")).to_contain_text("1")
    expect(panel.locator(".ff-report")).to_contain_text("Truly <b>cancer")
    expect(panel.locator(".ff-report")).to_contain_text("$level$ <i>")

    panel.get_by_role("slider", name="Threshold").press("Home")
    expect(panel.locator(".ff-report").get_by_role("row", name="Specificity")).to_contain_text("0 of 2")
    assert serious_faults(notebook.page, ".ff-upload") == []
    for button, name in (("Save figure", "threshold-1.png"), ("Save table", "report-1.csv")):
        panel.get_by_role("button", name=button).press("Enter")
        with notebook.page.expect_download() as download:
            panel.locator(f'a[download="{name}"]').press("Enter")
        assert download.value.path().read_bytes() == (course / name).read_bytes()
    assert "Specificity,0% (0 of 2)" in (course / "report-1.csv").read_text("utf-8-sig")

    panel.get_by_role("checkbox", name="Lower scores").press("Space")
    expect(panel.get_by_role("status")).to_contain_text("AUC is below 0.5")


def test_a_new_file_never_shows_the_old_results(notebook):
    panel = notebook.page.locator(".ff-upload")
    try_biopsies(panel)
    upload(panel, "old.xlsx", b"\xd0\xcf\x11\xe0" + bytes(600))
    expect(panel.get_by_role("alert")).to_contain_text("Save it as .xlsx or CSV")
    expect(panel.locator(".ff-report")).to_have_count(0)
    upload(panel, "book.xlsx", excel(notes=[["About"]], data=ROWS))
    choose(panel, sheet="data", truth="level")
    expect(panel.get_by_role("alert")).to_contain_text("must have two labels")
    choose(panel, truth="outcome", positive="bösartig", score="level")
    expect(panel.get_by_role("row", name="AUC")).to_contain_text("0.875")


def test_running_the_cell_again_leaves_no_widgets_behind(notebook):
    def widgets():
        return notebook.outputs()[1][0]["data"]["text/plain"]

    panel, at_first = notebook.page.locator(".ff-upload"), widgets()
    try_biopsies(panel)
    choose(panel, score="mean_texture")
    expect(panel.get_by_role("row", name="AUC")).to_contain_text("0.776")
    notebook.run_all()
    assert widgets() == at_first
