"""Random rule files, played by the engine and by a plain evaluator: python -m tests.random_rules"""
