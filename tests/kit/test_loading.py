import pytest

from app.features import FEATURES
from app.platform.errors import StartupError
from app.platform.extensions import load_extensions

HEAD = "from app.kit import *\nextension = Extension('mine')\n"


@pytest.mark.parametrize(
    ("source", "cause"),
    [
        ("import no_such_package", "no_such_package"),
        ("def broken(:", "SyntaxError"),
        ("raise SystemExit(0)", "SystemExit"),
        ("x = 1", "no `extension = Extension"),
        (HEAD + "@extension.read\nasync def price(world, code: str): pass", "price needs a docstring"),
        (
            HEAD + "@extension.read\nasync def price(world, code): 'Doc.'",
            "`code` must be one named parameter with a type",
        ),
        (HEAD + "@extension.read\ndef price(world): 'Doc.'", "must be an `async def`"),
        (
            HEAD + "@extension.tool\nasync def airport_get(world): 'Doc.'",
            "“airport_get”, and so does app.features.airports",
        ),
        (HEAD + "@extension.tool\nasync def run_code(world): 'Doc.'", "“run_code”, and so does chat-agent itself"),
        (HEAD + "extension.command('/route X', Said('A'))(None)", "the command “route”"),
        (HEAD + "extension.dataset(PREFERENCES)", "the dataset “preferences”"),
        (HEAD.replace("mine", "plans"), "the extension “plans”"),
    ],
)
def test_a_broken_or_clashing_extension_is_named_with_the_cause(tmp_path, source, cause):
    (tmp_path / "mine.py").write_text(source)
    with pytest.raises(StartupError, match=cause) as failure:
        load_extensions(FEATURES, [str(tmp_path / "mine.py")])
    assert "mine.py" in str(failure.value)


@pytest.mark.parametrize("name", ["missing.py", "notes.txt"])
def test_a_file_that_is_no_module_is_named(tmp_path, name):
    with pytest.raises(StartupError, match=name):
        load_extensions([], [str(tmp_path / name)])
