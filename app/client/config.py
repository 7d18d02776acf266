"""TOML files with `${VAR}` and a local override, for the MCP server and the node agent."""

import os
import re
import ssl
import tomllib
from pathlib import Path
from typing import Annotated, Any, TypeVar
from urllib.parse import urlsplit

from pydantic import (
    AfterValidator,
    BaseModel,
    ConfigDict,
    Field,
    HttpUrl,
    PositiveFloat,
    PositiveInt,
    SecretStr,
    ValidationError,
    ValidationInfo,
    field_validator,
)

_REFERENCE = re.compile(r"\$\$\{|\$\{(?P<name>[A-Za-z_][A-Za-z0-9_]*)(?::-(?P<default>[^}]*))?\}")


class ConfigError(Exception):
    """Names the file, the setting and the fault, and never a value, which may be a secret."""


class Section(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid", hide_input_in_errors=True, allow_inf_nan=False)


SectionT = TypeVar("SectionT", bound=Section)


def _beside_the_file(path: Path, info: ValidationInfo) -> Path:
    folder: Path = (info.context or {}).get("folder") or Path.cwd()
    return folder / path.expanduser()


ConfigPath = Annotated[Path, AfterValidator(_beside_the_file)]
"""A relative path starts at the file's folder."""


class ServerConfig(Section):
    url: HttpUrl
    key: SecretStr | None = None
    ca_file: ConfigPath | None = None
    timeout_sec: PositiveFloat = 30
    retries: int = Field(2, ge=0, le=10)
    max_response_bytes: PositiveInt = 8 * 1024 * 1024
    max_mutations: PositiveInt = 4

    @field_validator("url")
    @classmethod
    def _only_an_address(cls, url: HttpUrl) -> HttpUrl:
        parts = urlsplit(str(url))
        if "@" in parts.netloc or parts.query or parts.fragment:
            raise ValueError("must have no user, password, query or fragment; a key goes in `key`")
        return url

    @field_validator("key")
    @classmethod
    def _fits_a_header(cls, key: SecretStr | None) -> SecretStr | None:
        if key is not None and not re.fullmatch(r"[!-~]{0,200}", key.get_secret_value()):
            raise ValueError("must be a key as `chat-agent keys add` printed it, with no spaces or line breaks")
        return key or None

    @field_validator("ca_file")
    @classmethod
    def _holds_certificates(cls, path: Path) -> Path:
        try:
            ssl.create_default_context(cafile=path)
        except OSError:
            raise ValueError("must be a readable file of PEM certificates") from None
        return path

    @property
    def base_url(self) -> str:
        return str(self.url).rstrip("/")

    @property
    def secrets(self) -> list[str]:
        return [self.key.get_secret_value()] if self.key else []


def load(path: Path, model: type[SectionT]) -> SectionT:
    """`NAME.local.toml` is merged over `NAME.toml`: tables key by key, anything else replaced."""
    settings = _read(path)
    local = path.with_name(f"{path.stem}.local{path.suffix}")
    if local.exists():
        settings = _merge(settings, _read(local))
    return validate(settings, model, source=str(path), folder=path.absolute().parent)


def validate(settings: dict[str, Any], model: type[SectionT], *, source: str, folder: Path | None = None) -> SectionT:
    try:
        return model.model_validate(_expand(settings, ()), context={"folder": folder})
    except ConfigError as error:
        raise ConfigError(f"{source}: {error}") from None
    except ValidationError as error:
        raise ConfigError(f"{source}: {describe(error)}") from None


def describe(error: ValidationError) -> str:
    """Each fault with its place, and without the value."""
    faults = (
        (".".join(map(str, fault["loc"])), fault["msg"].removeprefix("Value error, ")) for fault in error.errors()
    )
    return "; ".join(f"{place}: {message}" if place else message for place, message in faults)


def _read(path: Path) -> dict[str, Any]:
    try:
        return tomllib.loads(path.read_text(encoding="utf-8-sig"))
    except OSError as error:
        raise ConfigError(f"Cannot read {path}: {error.strerror}.") from None
    except ValueError as error:
        raise ConfigError(f"{path} is not valid TOML in UTF-8: {error}") from None


def _merge(base: dict[str, Any], override: dict[str, Any]) -> dict[str, Any]:
    merged = dict(base)
    for key, value in override.items():
        both_tables = isinstance(value, dict) and isinstance(base.get(key), dict)
        merged[key] = _merge(base[key], value) if both_tables else value
    return merged


def _expand(value: Any, place: tuple[str, ...]) -> Any:
    """Works on parsed values, so a variable's text can never become TOML."""

    def substitute(reference: re.Match[str]) -> str:
        if not (name := reference["name"]):
            return "${"
        text = os.environ.get(name) or reference["default"]
        if text is None:
            raise ConfigError(f"{'.'.join(place)} needs the environment variable {name}, which is not set.")
        return text

    if isinstance(value, dict):
        return {key: _expand(item, (*place, key)) for key, item in value.items()}
    if isinstance(value, list):
        return [_expand(item, place) for item in value]
    return _REFERENCE.sub(substitute, value) if isinstance(value, str) else value
