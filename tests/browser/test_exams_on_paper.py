"""Exam papers and keys, as Chromium prints them."""

import io
import re

import pytest
from pypdf import PdfReader

import teachlib as tl
from teachlib import practice
from teachlib.cli import main


@pytest.mark.parametrize("size", ["A4", "Letter"])
def test_each_page_is_headed_and_no_question_is_split(offline, tmp_path, size):
    options = ["--topics", *practice.TOPICS, "--versions", "2", "--seed", "on paper"]
    assert main(["exam", *options, "--out", str(tmp_path)]) == 0
    printed = {}
    for folder in ("papers", "keys"):
        offline.goto((tmp_path / folder / "all.html").as_uri())
        pdf = PdfReader(io.BytesIO(offline.pdf(format=size)))
        printed[folder] = [" ".join(page.extract_text().split()) for page in pdf.pages]
        assert all(len(re.findall(r"Version \d", page)) == 1 for page in printed[folder])
    assert all("KEY" in page for page in printed["keys"])
    for page in printed["papers"]:
        totals = re.findall(r"\((\d+) points\)", page)
        parts = re.findall(r"\[(\d+) points?\]", page)
        assert sum(map(int, totals)) == sum(map(int, parts))


@pytest.mark.parametrize("method", ["average", "kmeans"])
def test_the_largest_table_of_a_teachers_own_fits_the_page(offline, tmp_path, method):
    tl.load("provinces").head(12).to_csv(table := tmp_path / "table.csv")
    assert main(["exam", "--file", str(table), "--method", method, "--out", str(tmp_path)]) == 0
    for folder in ("papers", "keys"):
        offline.goto((tmp_path / folder / "all.html").as_uri())
        assert offline.evaluate("document.body.scrollWidth <= document.body.clientWidth")
        first_page = PdfReader(io.BytesIO(offline.pdf(format="A4"))).pages[0]
        assert "Inner Mongolia" in " ".join(first_page.extract_text().split())
