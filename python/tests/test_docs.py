"""The manual's examples, and what a notebook shows."""

import doctest
import textwrap

import nbformat
from nbclient import execute


def test_the_manual(docs):
    result = doctest.testfile(str(docs / "python.md"), module_relative=False, encoding="utf-8")
    assert result.failed == 0 < result.attempted


def shown(notebook):
    """The kinds of data that each code cell shows."""
    cells = [cell for cell in execute(notebook).cells if cell.cell_type == "code"]
    return [{kind for output in cell.outputs for kind in output.get("data", ())} for cell in cells]


def test_the_study():
    assert sum("image/png" in kinds for kinds in shown(nbformat.read("study.ipynb", 4))) >= 4


def test_pictures():
    sources = {
        "import dumbo; grid = dumbo.generate(60, 40, seed=1); grid": "image/png",
        "grid.cycle()": "image/png",
        "grid.cycle().islands()": "image/png",
        "grid.render(steps=5)": "text/html",
        "grid.render('svg')": "image/svg+xml",
    }
    notebook = nbformat.v4.new_notebook(cells=[nbformat.v4.new_code_cell(it) for it in sources])
    for (source, kind), kinds in zip(sources.items(), shown(notebook), strict=True):
        assert kind in kinds, source


def test_progress_is_shown_and_then_cleared():
    source = """
        import dumbo
        def stop_at_an_update(message):
            if message["msg_type"] == "update_display_data":
                if text := message["content"]["data"]["text/plain"]:
                    raise KeyboardInterrupt(text)
            return message
        get_ipython().display_pub.register_hook(stop_at_an_update)
        try:
            dumbo.census(10, 10, count=10**12)
        except KeyboardInterrupt as stopped:
            print(stopped)
    """
    notebook = nbformat.v4.new_notebook(cells=[nbformat.v4.new_code_cell(textwrap.dedent(source))])
    line, printed = execute(notebook).cells[0].outputs
    assert line.data == {"text/plain": ""}
    assert "grids" in printed.text or "working" in printed.text


def test_a_step_is_shown_with_the_lines_of_its_cell():
    step = "def step(rows):\n    return [[level + 1 for level in row] for row in rows]"
    sources = [step, "import dumbo; dumbo.check(step=step)"]
    notebook = nbformat.v4.new_notebook(cells=[nbformat.v4.new_code_cell(it) for it in sources])
    html = execute(notebook).cells[1].outputs[-1].data["text/html"]
    assert "Cell In[1]:2   return [[level + 1 for level in row] for row in rows]" in html
