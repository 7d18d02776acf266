"""What the model is told when its code fails: the error, and for a common slip, how to fix it.

A small model either runs the code that an error offers or repeats the error as its answer, so both must do.
"""

import ast
import re
from collections.abc import Sequence
from difflib import get_close_matches

# By the start of Python's own message.
_HINTS = {
    r"AttributeError: 'dict'": "Read a field as result['name'].",
    r"AttributeError: 'list'|TypeError: list indices": "This is a list: take an item first, as in result[0]['code'].",
    r"KeyError": "Return the whole value to see its keys.",
    r"ModuleNotFoundError|ImportError": "The listed functions need no import, and there is no network.",
    r"SyntaxError": "Send plain Python, with no prose or Markdown.",
}


def with_hint(error: Exception) -> str:
    hint = next((hint for sign, hint in _HINTS.items() if re.match(sign, str(error))), None)
    return f"{error}. {hint}" if hint else str(error)


def undefined_name(error: Exception) -> str | None:
    found = re.match(r"NameError: name '(\w+)' is not defined", str(error))
    return found[1] if found else None


def single_call(code: str) -> ast.Call | None:
    try:
        expression = ast.parse(code, mode="eval").body
    except (SyntaxError, ValueError, RecursionError, MemoryError):
        return None
    return expression if isinstance(expression, ast.Call) else None


def with_quotes(name: str, code: str, reads: Sequence[str]) -> str | None:
    """The call with its bare words quoted, if the code is one call that takes the undefined name as a code."""
    if not name.isupper() or not re.fullmatch(r"\s*\w+\([^()]*\)\s*", code):
        return None
    call = single_call(code.strip())
    if call is None or ast.unparse(call.func) not in reads:
        return None
    written = ast.unparse(call)
    call.args = [_quoted(each) for each in call.args]
    for keyword in call.keywords:
        keyword.value = _quoted(keyword.value)
    return ast.unparse(call) if ast.unparse(call) != written else None


def _quoted(argument: ast.expr) -> ast.expr:
    return ast.Constant(argument.id) if isinstance(argument, ast.Name) else argument


def explain_undefined(name: str, code: str, reads: Sequence[str], tools: Sequence[str]) -> str:
    if name == "run_code":
        return f"The code must call a function, such as {' or '.join(reads[:2])}."
    if name in tools:
        return f"{name} is a tool: call it on its own, not inside run_code."
    if f"{name}(" not in code:
        return f"{name} is not set. Assign it first; variables are not kept between calls."
    if close := get_close_matches(name, reads, n=1, cutoff=0.6):
        return f"There is no {name}. Did you mean the function {close[0]}?"
    return f"There is no {name}: I have no data on that."
