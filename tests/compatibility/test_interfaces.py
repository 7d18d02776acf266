"""What a program written against a release relies on is still there. Each folder here was written by that release.

A package with `__all__` offers those names, and its modules are its own.
"""

import gzip
import importlib
import inspect
import json
from pathlib import Path

import pytest

from app.bootstrap import all_routes
from app.platform.web.reference import openapi_document

RELEASE = Path(__file__).with_name("0003")


@pytest.mark.parametrize(
    ("module", "names"),
    json.loads((RELEASE / "python.json").read_text()).items(),
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_python_keeps_its_names_parameters_and_fields(module, names):
    now = importlib.import_module(module)
    assert [name for name in names if not hasattr(now, name)] == []
    for name, parts in names.items():
        if inspect.isfunction(thing := getattr(now, name)):
            parameters = inspect.signature(thing).parameters
            assert [each for each in parameters if each in parts] == parts, name
            assert all(each.default is not each.empty for key, each in parameters.items() if key not in parts), name
        elif inspect.isclass(thing) and hasattr(thing, "model_fields"):
            assert set(parts) <= thing.model_fields.keys(), name


def test_http_keeps_its_routes_parameters_and_fields():
    old, new = json.loads(gzip.decompress((RELEASE / "openapi.json.gz").read_bytes())), openapi_document(all_routes())

    def parameters(operation, required=False):
        return {each["name"] for each in operation.get("parameters", []) if each.get("required") or not required}

    for path, operations in old["paths"].items():
        for method, operation in operations.items():
            now = new["paths"][path][method]
            assert parameters(operation) <= parameters(now), path
            assert parameters(now, required=True) <= parameters(operation, required=True), path
    for name, schema in old["components"]["schemas"].items():
        # A form's name is ours alone.
        if name != "FlightFile":
            assert (
                schema.get("properties", {}).keys() <= new["components"]["schemas"][name].get("properties", {}).keys()
            ), name
