"""The pages that `study` and `rank` write, on a phone and on a laptop."""

import pytest
from conftest import zugzwang

#: For each text of each chart: its size on the screen, and whether it is cut off or runs into another.
MEASURE_TEXTS = """() => [...document.querySelectorAll("svg")].flatMap((chart) => {
    const frame = chart.getBoundingClientRect();
    const texts = [...chart.querySelectorAll("text")].filter((text) => text.textContent.trim());
    const boxes = texts.map((text) => text.getBoundingClientRect());
    const meet = (a, b) => Math.min(a.right, b.right) - Math.max(a.left, b.left) > 2
        && Math.min(a.bottom, b.bottom) - Math.max(a.top, b.top) > 4;
    return texts.map((text, index) => ({
        words: text.textContent.trim(),
        size: parseFloat(getComputedStyle(text).fontSize) * text.getScreenCTM().a,
        cut: boxes[index].left < frame.left - 1 || boxes[index].right > frame.right + 1,
        crowded: boxes.some((other, number) => number !== index && meet(boxes[index], other)),
    }));
})"""


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    folder = tmp_path_factory.mktemp("pages")
    zugzwang("study", "bot", "--games", 8, "--out", folder)
    zugzwang("rank", "bot", "liar", "lowest", "random", "--games", 400, "--chart", folder / "ranking.html")
    return folder


@pytest.mark.parametrize("width", [390, 1280])
@pytest.mark.parametrize("name", ["report.html", "ranking.html"])
def test_every_chart_can_be_read(name, width, folder, launch):
    with launch("chromium").new_context(viewport={"width": width, "height": 800}) as context:
        page = context.new_page()
        page.goto((folder / name).as_uri())
        texts = page.evaluate(MEASURE_TEXTS)
        assert len(texts) > 20
        assert [text for text in texts if text["size"] < 12 or text["cut"] or text["crowded"]] == []
        assert page.evaluate("document.documentElement.scrollWidth") <= width
        hidden = page.eval_on_selector_all(".map", "(maps) => maps.map((map) => map.scrollWidth - map.clientWidth)")
        assert set(hidden) == {0}
