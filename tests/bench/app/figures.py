"""One line of the report for each figure."""

import statistics


def show(name, value, unit, baseline=None, against="", target=""):
    line = f"{name:<52}{value:>9,.1f} {unit:<3}"
    if baseline:
        line += f"{value / baseline:>6.2f}× {against} ({baseline:,.1f} {unit})"
    print(line + (f"; target {target}" if target else ""), flush=True)


def p95(values):
    return statistics.quantiles(values, n=20)[-1]
