"""Forms that the planner and the checker both build."""

from schemas.fact import Form, form


def only_top(rows: Form, column: Form, own: Form, highest: bool = True) -> Form:
    return form("only", form("filter_greater_eq" if highest else "filter_less_eq", rows, column, own))
