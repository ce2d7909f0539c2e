"""Spreadsheets: written so that Excel shows them as they are, and read as people save them."""

from qa_lexsem.sheets.marks import yes_or_no
from qa_lexsem.sheets.reading import read_sheet
from qa_lexsem.sheets.tables import HEADER_WITHIN, Row
from qa_lexsem.sheets.writing import write_sheet

__all__ = ["HEADER_WITHIN", "Row", "read_sheet", "write_sheet", "yes_or_no"]
