"""Reads definitions and vocabulary packs, naming the file, line, field and fix of any mistake."""

import re
from collections.abc import Iterable
from pathlib import Path
from typing import Any, ClassVar, TypeVar

import yaml
from pydantic import BaseModel, ValidationError
from pydantic_core import ErrorDetails

from schemas import references
from schemas.definition import Definition, LoadedDefinition
from schemas.errors import DefinitionError, suggest
from schemas.references import Location
from schemas.vocabulary import Pack, Vocabulary

M = TypeVar("M", bound=BaseModel)
DEMO_DEFINITIONS = Path(__file__).parent / "reports"
PACKS = {pack.stem: pack for pack in sorted((Path(__file__).parent / "vocabulary").glob("*.yaml"))}
_PATTERN_FIXES = {
    "unit": "Use a currency code such as USD, or percent, ratio or count.",
    "name": "Use lower-case letters, digits and hyphens.",
    "[key]": "Use lower-case letters, digits and underscores, starting with a letter.",
}


class _Loader(yaml.CSafeLoader):
    """Keeps `on`, `NO` and `01000` as text, where YAML 1.1 would make booleans and octals of them."""

    yaml_implicit_resolvers: ClassVar[dict[Any, Any]] = {}  # type: ignore[misc]

    def construct_mapping(self, node: yaml.MappingNode, deep: bool = False) -> dict[Any, Any]:
        seen = set()
        for key, _ in node.value:
            if str(key.value) in seen:
                raise yaml.MarkedYAMLError(
                    problem=f"{key.value!r} is given twice", problem_mark=key.start_mark
                )
            seen.add(str(key.value))
        return super().construct_mapping(node, deep)


for _tag, _pattern in {
    "int": r"-?(0|[1-9]\d*)$",
    "float": r"-?(0|[1-9]\d{0,6})\.\d{0,7}[1-9]$",
    "bool": r"(true|false)$",
    "null": r"(null|~|)$",
    "merge": r"<<$",
}.items():
    _Loader.add_implicit_resolver(f"tag:yaml.org,2002:{_tag}", re.compile(_pattern), None)


def load_definition(path: Path) -> LoadedDefinition:
    definition = _load(path, Definition)
    packs = []
    for name in dict.fromkeys([*definition.vocabulary, "general"]):
        pack = PACKS.get(name, path.parent / name)
        if not pack.is_file():
            fix = f"{name!r} is neither a file nor a built-in pack. {suggest(name, PACKS)}"
            raise _mistakes(path, [(("vocabulary",), fix)])
        packs.append(pack)
    vocabulary = load_vocabulary(packs)
    legends = [definition.legend(vocabulary, language) for language in definition.languages]
    if problems := [problem for legend in legends for problem in references.problems(definition, legend)]:
        raise _mistakes(path, problems)
    return LoadedDefinition(definition=definition, legends=legends, folder=path.resolve().parent)


def load_vocabulary(packs: Iterable[Path]) -> Vocabulary:
    return Vocabulary.of([_load(pack, Pack) for pack in packs])


def definitions_in(folder: Path) -> list[Path]:
    """The folder's YAML files, less its vocabulary packs."""

    def is_pack(path: Path) -> bool:
        try:
            return bool(Pack.model_validate(_document(path)).root)
        except (DefinitionError, ValidationError):
            return False

    return sorted(
        path for path in folder.glob("*") if path.suffix.lower() in (".yaml", ".yml") and not is_pack(path)
    )


def _document(path: Path) -> object:
    try:
        return yaml.load(path.read_bytes(), _Loader)
    except OSError as error:
        raise DefinitionError(f"{path}: {error.strerror}.") from None
    except yaml.MarkedYAMLError as error:
        line = f":{error.problem_mark.line + 1}" if error.problem_mark else ""
        raise DefinitionError(f"{path}{line}: not valid YAML: {error.problem}.") from None
    except yaml.YAMLError:
        raise DefinitionError(f"{path}: not readable as text. Save it as UTF-8.") from None


def _load(path: Path, model: type[M]) -> M:
    try:
        return model.model_validate(_document(path))
    except ValidationError as error:
        raise _mistakes(path, (_explain(detail, model) for detail in error.errors())) from None


def _explain(detail: ErrorDetails, model: type[BaseModel]) -> tuple[Location, str]:
    # Pydantic puts the names of a union's branches in the location; the user never wrote those.
    where = tuple(part for part in detail["loc"] if not re.search(r"\[|^(constrained-)?str$", str(part)))
    last = str(detail["loc"][-1]) if detail["loc"] else ""
    if detail["input"] is None and where:
        return where, "This field is empty. Give it a value, or remove it."
    match detail["type"]:
        case "extra_forbidden":
            return where, f"No such field. {suggest(last, _fields(model) - {last})}"
        case "missing":
            return where, "This field is required. Add it."
        case "value_error":
            return where, detail["msg"].removeprefix("Value error, ")
        case "string_pattern_mismatch":
            fix = _PATTERN_FIXES.get(last, "Use plain words on one line, without braces.")
            return where, f"{detail['input']!r} is not allowed. {fix}"
        case "model_type" | "dict_type":
            return where, "Write this as fields, each as 'name: value'."
    return where, f"{detail['msg']}, not {str(detail['input'])[:60]!r}."


def _fields(model: type[BaseModel]) -> set[str]:
    schema = model.model_json_schema()
    return {name for part in (schema, *schema["$defs"].values()) for name in part.get("properties", ())}


def _mistakes(path: Path, problems: Iterable[tuple[Location, str]]) -> DefinitionError:
    root = yaml.compose(path.read_bytes(), _Loader)
    first: dict[Location, str] = {}
    for where, fix in problems:
        first.setdefault(where, fix)
    return DefinitionError(
        "\n".join(
            f"{path}:{_line(root, where)}: {'.'.join(map(str, where)) or 'the file'}: {fix}"
            for where, fix in first.items()
        )
    )


def _line(node: yaml.Node | None, where: Location) -> int:
    line = 0
    for part in where:
        children: dict[str, tuple[yaml.Node, yaml.Node]] = {}
        if isinstance(node, yaml.MappingNode):
            children = {str(key.value): (key, child) for key, child in node.value}
        elif isinstance(node, yaml.SequenceNode):
            children = {str(i): (child, child) for i, child in enumerate(node.value)}
        if str(part) not in children:
            break
        marker, node = children[str(part)]
        line = marker.start_mark.line
    return line + 1
