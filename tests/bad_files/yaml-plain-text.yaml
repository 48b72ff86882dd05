These are my house rules.
