"""Corrections from people: giving them, their sheet, the facts to check first, and what they changed."""
