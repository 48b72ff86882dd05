"""Says in plain sentences whether a game, or a change to it, is sound under good play."""
