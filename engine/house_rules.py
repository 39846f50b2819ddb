"""House rules, kept as a set of switches that are each written NAME or NAME=VALUE."""


def switched(rules: frozenset[str], name: str, value: str | None, on: bool) -> frozenset[str]:
    others = frozenset(rule for rule in rules if rule.partition("=")[0] != name)
    return others | {f"{name}={value}" if value else name} if on else others


def values_in(rules: frozenset[str]) -> dict[str, str]:
    """Those of the rules that have a value."""
    return {name: value for name, _, value in (rule.partition("=") for rule in sorted(rules)) if value}
