"""Exam papers and keys, as Chromium prints them."""

import io
import re

import pytest
from pypdf import PdfReader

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
