"""Role claims pooled into offices, and each office's terms in order of time.

This is done on reading, and remembered by `kb.cached`, so that verdicts and corrections apply at once.

    roles     one name for all wordings of a role
    posts     a person's claims, sorted by the office that each is about
    terms     one holder's claims as terms
    timeline  what the holders of an office tell about each other's terms
    office    finding an office's holders
"""
