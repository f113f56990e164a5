"""The website, with no kernel and no network."""

import html
import re
import subprocess
import sys
import threading
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from urllib.parse import unquote, urlsplit

import nbformat
import pytest
from jinja2 import DictLoader, Environment
from playwright.sync_api import expect

from fourfold.explorers.lesson02 import overlap
from fourfold.start import course_folder, notebooks
from fourfold.stats.confusion import MEASURES
from tests.browser.accessibility import serious_faults
from tests.browser.test_notebooks import NAMES, kinds_of_output

ROOT = Path(__file__).parents[2]
REPO = "owner/name"
LESSON = "notebooks/02_threshold_tradeoff.html"
PAGES = [f"notebooks/{name.replace('.ipynb', '.html')}" for name in NAMES]
PAGES += [
    "index.html",
    "glossary.html",
    "formulas.html",
    *(f"docs/{path.stem}.html" for path in sorted(ROOT.glob("docs/*.md"))),
]


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    out = tmp_path_factory.mktemp("site")
    subprocess.run([sys.executable, "-m", "tools.site", "--repo", REPO, "--out", out], cwd=ROOT, check=True)
    return out


class Quiet(SimpleHTTPRequestHandler):
    def log_message(self, *_):
        pass


@pytest.fixture(scope="module")
def address(site):
    with ThreadingHTTPServer(("127.0.0.1", 0), partial(Quiet, directory=site)) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        yield f"http://127.0.0.1:{server.server_port}/"
        server.shutdown()


@pytest.fixture
def page(browser, address):
    """A phone. It records and refuses any request that would leave the site."""
    page, faults = browser.new_page(viewport={"width": 390, "height": 800}), []

    def refuse(route):
        faults.append(route.request.url)
        route.abort()

    page.route(lambda url: not url.startswith((address, "file:")), refuse)
    page.on("pageerror", lambda error: faults.append(error.stack))
    page.on("response", lambda response: response.ok or faults.append(response.url))
    yield page
    page.close()
    assert faults == []


@pytest.mark.parametrize("name", PAGES)
def test_a_page_is_light_fits_a_phone_and_is_accessible(page, address, name):
    page.goto(address + name, wait_until="networkidle")
    weights = "['navigation', 'resource'].flatMap(kind => performance.getEntriesByType(kind))"
    assert sum(page.evaluate(f"{weights}.map(entry => entry.decodedBodySize)")) < 2_000_000
    assert page.evaluate("document.documentElement.scrollWidth") <= 390
    assert page.locator(".ff-launch a").count() == 3
    assert page.locator("article img:not([alt]), article img[alt$='.png']").count() == 0
    for theme in ("light", "dark"):
        page.evaluate("theme => { document.documentElement.dataset.theme = theme }", theme)
        assert serious_faults(page, "article") == []


@pytest.mark.parametrize("name", NAMES)
def test_every_main_control_works_by_keyboard(page, address, name):
    page.goto(f"{address}notebooks/{name.replace('.ipynb', '.html')}")
    books = page.locator(".ff-flip").all()
    assert len(books) == list(kinds_of_output(course_folder() / name)).count("explorer")
    for book in books:
        control, figure, seen = book.locator("input, select"), book.locator(".ff-figure"), set()
        for key in ("Home", "End"):
            old, before = figure.element_handle(), control.input_value()
            control.press(key)
            if control.input_value() != before:
                page.wait_for_function("old => !old.isConnected", arg=old)
            seen.add((figure.inner_text(), *figure.locator("img").evaluate_all("all => all.map(i => i.src)")))
        one, other = seen
        assert one[0] != other[0]
        assert one[1:] != other[1:]


def test_frames_say_what_the_engine_says_even_from_a_folder_on_disk(page, site):
    page.goto((site / LESSON).as_uri())
    page.get_by_role("slider", name="Threshold").first.press("ArrowRight")
    expect(page.get_by_alt_text(overlap().sentence({"threshold": 6.1}), exact=True)).to_be_visible()


def test_exercises_show_hints_and_fold_solutions(page, address):
    page.goto(address + LESSON)
    expect(page.get_by_text("Hint: Only the sick count")).to_be_visible()
    solution = page.get_by_text("42 of the 50 sick people are found")
    expect(solution).to_be_hidden()
    page.get_by_text("Worked solution").first.click()
    expect(solution).to_be_visible()


def test_search(page, address):
    page.goto(f"{address}search.html?q=markedness")
    expect(page.locator("#search-results").get_by_role("link", name="Glossary")).to_be_visible()


def test_the_formula_sheet_prints_whole_on_one_page(page, address):
    page.goto(f"{address}formulas.html")
    for measure in MEASURES.values():
        expect(page.locator("article")).to_contain_text(measure.formula)
    for paper in ("A4", "Letter"):
        assert len(re.findall(rb"/Type /Page\b", page.pdf(format=paper))) == 1


def test_no_link_is_dead(site):
    for path in (site / name for name in PAGES):
        for link in re.findall(r'<a [^>]*href="([^"#]+)', path.read_text(encoding="utf-8")):
            parts = urlsplit(html.unescape(link))
            if parts.netloc == "colab.research.google.com":
                assert (site / parts.path.removeprefix(f"/github/{REPO}/blob/gh-pages/")).is_file()
            elif parts.netloc == "mybinder.org":
                assert (ROOT / parts.query.removeprefix("urlpath=lab/tree/")).is_file()
            elif not parts.scheme:
                assert (path.parent / unquote(parts.path)).exists(), f"{link} in {path.name}"


def test_colab_copies_install_the_same_version(site):
    commit = subprocess.check_output(["git", "rev-parse", "HEAD"], cwd=ROOT, text=True).strip()
    for original in notebooks():
        first, *cells = nbformat.read(site / "colab" / original.relative_to(course_folder()), 4).cells
        assert f"git+https://github.com/{REPO}@{commit}" in first.source
        assert len(cells) == len(nbformat.read(original, 4).cells)


def test_without_an_address_there_is_only_the_download_button():
    templates = {"!page.html": "{% block body %}{% endblock %}"}
    template = Environment(loader=DictLoader(templates)).from_string(
        (ROOT / "tools/site/templates/page.html").read_text()
    )
    rendered = template.render(pagename="notebooks/a", pathto=lambda path, _: path)
    assert re.findall(r'href="(.*?)"', rendered) == ["downloads/a.ipynb"]
