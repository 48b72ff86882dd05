"""Makes one WebAssembly module of a game and an entry, which wasmtime compiles to machine code.

`printer` prints the rules, `subset` translates our own Python, and `library` has what Python has
built in. Nobody watches a native game, so it has no secrets and no words:

- A fault has no message. Native code notes which game failed, and Python plays it again to say why.
- Memory is an arena of at most 256 MB, freed after each game and compacted between moves. Python
  takes over a job that passes the cap, or that has over 300 open calls of terms.
- Fractions with parts above 2³⁰ are worked out by Python. After 10,000 of those between two looks
  for Ctrl-C, Python takes the job. It looks after each 50,000,000 units of work.
- A module holds no text from the rule file, and can call only the few functions that we give it.

>>> from interpreter.analysis.ledger import RANDOM_GAMES
>>> from interpreter.engines.native.linker import link
>>> compiled = load("kuhn-poker").compile(2)
>>> link(compiled.program, compiled.lowered, RANDOM_GAMES).text[:7]
'(module'
"""
