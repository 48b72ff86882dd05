"""Draws pieces as HTML, in one design for the screen and for paper, and lays out the printout.

>>> from interpreter.paper.printout import printout
>>> page = printout(load("bitwa-na-morzu"), players=3, paper="a4")
>>> page.cards, page.tokens
(18, 18)
"""
