"""Measurements beside their baselines. docs/benchmark.md describes the main one."""
