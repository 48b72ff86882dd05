"""Checks steps, and the phases, actions, rules and triggers that are made of them.

The lowering and the engines know nothing of triggers or of choices in place. They are built here
of the typed steps that those already run, so secrets are traced through them too:

- A trigger is a procedure. A step that may set one off notes every piece's zone, moves, and calls
  it for what has changed zone. Other steps cost nothing more.
- An action's arguments, and the names that a `choose` uses, are variables that no view shows. They
  are set just before the decision, so that the legal moves still rest on the table alone.
- An offer is a decision whose last action is a pass. It waits only if there is another move.

>>> actions = load("bitwa-na-morzu").scope.catalog.action_instances.values()
>>> [(action.name, [pick.local.name for pick in action.picks]) for action in actions]
[('set_sail', ['ship', 'upgrades'])]
"""
