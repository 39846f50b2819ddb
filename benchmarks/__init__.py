"""Measurements beside their baselines. docs/contributing/benchmark.md describes the main one."""
