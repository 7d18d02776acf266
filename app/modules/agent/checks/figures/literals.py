"""Tells what sandbox code made up from what it read. A value that the model typed is no source for itself."""

import ast
import builtins
from dataclasses import dataclass, field

_NOT_READS = frozenset(dir(builtins))


@dataclass
class Literals:
    returned: list[str | float] = field(default_factory=list)
    """Typed where they can reach the result unchanged."""
    passed: list[str] = field(default_factory=list)
    """Strings that a function may have been given, and so has accepted."""


def literals_of(code: str) -> Literals:
    try:
        tree = ast.parse(code)
    except (SyntaxError, ValueError, RecursionError, MemoryError):
        return Literals()
    reads = any(map(_is_a_read, ast.walk(tree)))
    found = Literals()
    pending: list[tuple[ast.AST, ast.AST, bool]] = [(tree, tree, False)]
    while pending:
        node, parent, used_up = pending.pop()
        if not isinstance(node, ast.Constant):
            pending += [
                (child, node, used_up or (reads and _uses_up(node, child))) for child in ast.iter_child_nodes(node)
            ]
        elif isinstance(node.value, str) and reads and (used_up or _may_be_passed(node, parent)):
            found.passed.append(node.value)
        elif isinstance(node.value, str | int | float) and not used_up:
            found.returned.append(node.value)
    return found


def _is_a_read(node: ast.AST) -> bool:
    return isinstance(node, ast.Call) and isinstance(node.func, ast.Name) and node.func.id not in _NOT_READS


def _uses_up(node: ast.AST, child: ast.AST) -> bool:
    """Whether the child only steers what is computed: an argument, a bound, an index, a factor."""
    if isinstance(node, ast.Subscript):
        return child is node.slice
    if isinstance(node, ast.Call) and isinstance(node.func, ast.Name) and node.func.id == "round":
        return child not in node.args[:1]
    if isinstance(node, ast.BinOp):
        return isinstance(child, ast.Constant) and not isinstance(child.value, str)
    return isinstance(node, ast.Compare) or _is_a_read(node)


def _may_be_passed(text: ast.Constant, parent: ast.AST) -> bool:
    """As the codes are in `for code in ["SVO", "DME"]`."""
    return str(text.value).isalnum() and isinstance(parent, ast.List | ast.Tuple | ast.Set | ast.Assign)
