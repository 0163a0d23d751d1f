import base64
import subprocess
import sys
from pathlib import Path

import pytest
from nbformat.v4 import new_markdown_cell, new_output

from teachlib.classroom.site import cells
from teachlib.classroom.site.formulas import Formulas

pytestmark = pytest.mark.filterwarnings("error")
PICTURE = base64.b64encode(b"a picture").decode()


def markdown(source, folder=Path(), formulas=None, **fields):
    return cells.markdown(new_markdown_cell(source, **fields), folder, formulas)


def shown(data, **fields):
    return cells.output(new_output("display_data", data, **fields))


@pytest.mark.parametrize(
    "source, html",
    [
        ("H<sub>2</sub>O<br>x", "<p>H<sub>2</sub>O<br>x</p>"),
        (
            "<details><summary>S</summary>\n\n*a*\n\nb\n\n</details>",
            "<details><summary>S</summary>\n<p><em>a</em></p>\n<p>b</p>\n</details>",
        ),
        ("<div><b>left open", "<div><b>left open</b></div>"),
        ("</section></main>text", "text"),
        ('<b onclick="f()">a</b><script>f()</script>', "<p><b>a</b></p>"),
        ('<font color="red">a</font> ~~b~~', '<p><font color="red">a</font> <s>b</s></p>'),
        (r"\$5 and \\$6", "<p>$5 and $6</p>"),
        ("$5\n\nand $6", "<p>$5</p>\n<p>and $6</p>"),
        ("`$a` and `$b`", "<p><code>$a</code> and <code>$b</code></p>"),
        ("    $a<b$", "<pre><code>$a&lt;b$\n</code></pre>"),
        ("```\n$a$ <b>\n```", '<pre class="highlight"><code>$a$ &lt;b&gt;\n</code></pre>'),
        ('<b title="$a$">b</b>', '<p><b title="$a$">b</b></p>'),
    ],
)
def test_markdown(source, html):
    assert markdown(source).strip() == html


@pytest.mark.parametrize(
    "source, part",
    [
        (r"$$\begin{aligned} a &= b \\ c &= d \end{aligned}$$", "</mtr><mtr>"),
        (r"$\arg\min_x f$", "<mi>arg</mi>"),
        (r"$\text{if a<b}$ after", "a&lt;b</mtext></math> after"),
        ("so\n$$\na\n- b\n=\nc\n$$\nand", '<math display="block"><mi>a</mi><mo>−</mo>'),
        ("第**$k$**类", "<strong><math>"),
        (r"$$a = b \\ c = d$$", "</mtr><mtr>"),
        (r"$$a \\ b \tag{1}$$", "(1)"),
        (r"$\boxed{a}$", "border: 1px solid"),
        ("$a$$b$", "</math><math>"),
        ("| a | b |\n|---|---|\n| $|x|$ | 2 |", "</math></td>\n<td>2</td>"),
        ("<center>$x$</center>", "<center><math>"),
        (r"\\(x\\)", "<math><mi>x</mi>"),
        (r"\\[x\\]", '<math display="block">'),
        (r"\begin{align} a &= b \\ c &= d \end{align}", "</mtr><mtr>"),
        (r"\begin{eqnarray} a &=& b \end{eqnarray}", "<mtable"),
        (r"\begin{equation}\begin{split} a &= b \end{split}\end{equation}", "<mtable"),
        (r"$\begin{cases} 1 & \text{if $x$ is} \end{cases}$", "</mtext><mi>x</mi><mtext>"),
        (r"$$x \tag{3} \label{x}$$ \eqref{x}", '<a href="#x">(3)</a>'),
        (r"$\newcommand{\R}{\mathbb{Q}} \R$", "ℚ"),
        (r"$\newcommand\pair[2]{#2 #1} \pair{a}{b}$", "<mi>b</mi><mi>a</mi>"),
        (r"$$\DeclareMathOperator*{\best}{best} \best_x$$", "<munder>"),
        (r"$\mathop{\arg\min}\limits_x$", "<munder>"),
        (r"$\sum_{\substack{a \\ b}} \mbox{all} \pmb{x}$", "<mtext>all</mtext>"),
    ],
)
def test_the_formulas_that_teachers_write(source, part):
    assert part in markdown(source)


def test_an_equation_has_no_number_unless_it_is_given_one():
    assert "(1)" not in markdown(r"\begin{equation} x \end{equation}")


def test_a_command_serves_later_cells_of_its_own_notebook_only():
    markdown(r"$\newcommand{\mine}{z}$", formulas=(formulas := Formulas()))
    assert "<mi>z</mi>" in markdown(r"$\mine$", formulas=formulas)
    with pytest.warns(match="Unknown command"):
        assert r"<code>\mine&lt;b</code>" in markdown(r"$\mine<b$")


@pytest.mark.parametrize(
    "source",
    [
        "![](attachment:图%201.png)",
        "![](<attachment:图 1.png>)",
        '<img src="attachment:图 1.png">',
        "![](图片/谱系图.png)",
        "<img width=200 src='图片/谱系图.png?raw=1'>",
    ],
)
def test_pictures_with_chinese_names_go_inside_the_page(source, tmp_path):
    (tmp_path / "图片").mkdir()
    (tmp_path / "图片/谱系图.png").write_bytes(b"a picture")
    html = markdown(source, tmp_path, attachments={"图 1.png": {"image/png": PICTURE}})
    assert f'src="data:image/png;base64,{PICTURE}"' in html


@pytest.mark.parametrize(
    "source, named",
    [
        ("![](lost.png)", "lost.png is not shown"),
        ("![](attachment:lost.png)", "lost.png is not shown"),
        ("![](marks.csv)", "marks.csv is not shown"),
        ("![](https://example.org/a.png)", "only with a network"),
        ("```mermaid\ngraph LR\n```", "Mermaid"),
        (r"\eqref{nowhere}", "no earlier equation"),
    ],
)
def test_what_cannot_be_shown_is_named(source, named, tmp_path):
    (tmp_path / "marks.csv").write_text("private", "utf-8")
    with pytest.warns(match=named):
        assert "base64" not in markdown(source, tmp_path)


def test_printed_text_stays_text_and_loses_its_terminal_codes():
    printed = new_output("stream", text="\x1b[1;31m<b>\x1b[0m\n10%\r100%\r\n")
    assert cells.output(printed) == "<pre>&lt;b&gt;\n100%\r\n</pre>"
    error = new_output("error", ename="E", evalue="v", traceback=["\x1b[31mE\x1b[39m: <v>"])
    assert cells.output(error) == "<pre>E: &lt;v&gt;</pre>"


def test_rich_outputs():
    assert "<mi>x</mi>" in shown({"text/latex": r"$\displaystyle x$", "text/plain": "x"})
    assert "<strong>a</strong>" in shown({"text/markdown": "**a**"})
    assert "data:image/svg+xml;base64,PHN2Zy8+" in shown({"image/svg+xml": "<svg/>"})
    assert 'width="300"' in shown({"image/png": PICTURE}, metadata={"image/png": {"width": 300}})
    script = """<script>show('<img src="a.png">')</script>"""
    assert shown({"text/html": script}) == script
    with pytest.warns(match="plotly"):
        shown({"application/vnd.plotly.v1+json": {}, "text/plain": "Figure"})


def test_rendering_cells_does_not_load_nbconvert():
    code = "import sys, teachlib.classroom.site.cells; assert 'nbconvert' not in sys.modules"
    subprocess.run([sys.executable, "-c", code], check=True)
