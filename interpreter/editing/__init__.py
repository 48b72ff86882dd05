"""What an editor of rule files needs: marks, completion, drafts and their controls.

The workshop and the language server both use it.

>>> from interpreter.editing.assistance import name_at
>>> place = load("bitwa-na-morzu").merged.document.section("zones").keys["port"].place
>>> name_at(place).kind
'zone'
"""
