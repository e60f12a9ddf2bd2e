"""Marking in this process."""

from setalg.language.documents import read_document
from setalg.teaching.homework.marking import Marker
from setalg.teaching.homework.sheet import read_sheet
from setalg.teaching.homework.submission import read_submission

BLOCKS = "X = N; H = { {2a..2b + 1} : a, b in N }; c = {2..5} union {8, 9}; "


def sheet_of(text):
    return read_sheet(read_document(text, "sheet"))


def marks(sheet_text, answers):
    """The mark of each question, by name."""
    sheet = sheet_of(sheet_text)
    marker, submission = Marker(sheet), read_submission(answers, sheet)
    return {name: marker.mark(name, submission) for name in sheet.questions}


def outcomes(sheet_text, answers):
    return {name: mark.outcome for name, mark in marks(sheet_text, answers).items()}


def mark(sheet_text, answer):
    """The mark of `answer` for the blank called S."""
    return marks(sheet_text, f"S = {answer}")["S"]
