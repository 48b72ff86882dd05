"""What an editor of rule files needs. The workshop and the language server both use it."""
