"""Role claims pooled into offices, and each office's terms in order of time.

This is done on reading, and remembered by `kb.cached`, so that verdicts and corrections apply at once.

    roles        one name for all wordings of a role
    places       one entity for all names of a country
    bare_titles  where someone holds an office, if no sentence says so
    posts        a person's claims, sorted by the office that each is about
    namesakes    holders of one office who are one person
    terms        one holder's claims as terms
    timeline     what the holders of an office tell about each other's terms
    office       finding an office's holders
"""
