"""The public surface, held in surface.txt so that a change to it is noticed.

A released line may never go. To add lines, run this file and review the difference.
"""

import inspect
from enum import Enum
from importlib import import_module
from pathlib import Path

import click

import rollwright
from rollwright import errors
from rollwright.cli import rollwright as commands
from rollwright.mcp_server.station import Setup
from rollwright.mcp_server.toolbox import tools_of
from rollwright.web.server import application

SURFACE = Path(__file__).with_name("surface.txt")
# Only `+`, `-` and `Notation.dice` are promised of these.
OPAQUE = {"Sum": (), "Notation": ("dice",), "SymbolDie": ()}
SEEDED = (
    *("d20", "4d6kh3", "3d6!", "4dF", "d1000000000", "{d8!, d6!}kh1", "8d10ro1cs>=8"),
    "olde.check stat=9 challenge=superhuman assistants=6",
    "exp-classic.save-toxin con=3 intensity=9",
    "aptitude.contest aptitudes=12,10,9",
)


def parameters(function):
    marks = {"KEYWORD_ONLY": "{}=", "VAR_POSITIONAL": "*{}", "VAR_KEYWORD": "**{}"}
    found = inspect.signature(function).parameters.values()
    return ", ".join(marks.get(p.kind.name, "{}").format(p.name) for p in found if p.name != "self")


def python_names():
    made_by_users = {"Roller", "Campaign", "Field", "FromSheet", "Sheet", "Table", "Within", "Each"}
    made_by_users |= {"Several", "SymbolDie", "Person", "Written", "Widens", "Deck"}
    made_by_users |= {"Gauge", "NamedRolls", "Section"}
    for name in rollwright.__all__:
        value = getattr(rollwright, name)
        is_called = inspect.isroutine(value) or name in made_by_users
        yield f"python {name}" + (f"({parameters(value)})" if is_called else "")
        ours = [c for c in getattr(value, "__mro__", ()) if c.__module__.startswith("rollwright")]
        members = {m for c in ours for m in (*vars(c), *inspect.get_annotations(c)) if m[0] != "_"}
        members -= {"view", "whose"}  # They are for our own front ends.
        for member in OPAQUE.get(name, sorted(members)):
            part = getattr(value, member, None)
            is_method = inspect.isfunction(part) or inspect.ismethod(part)
            yield f"python {name}.{member}" + (f"({parameters(part)})" if is_method else "")
    for error in (*vars(errors).values(), rollwright.NeedChoice):
        if inspect.isclass(error) and issubclass(error, errors.RollwrightError):
            yield f"error {error.code}"


def games():
    for game in rollwright.Roller().catalog()["games"]:
        module = import_module(f"rollwright.games.{game['name'].replace('-', '_')}")
        for name, value in vars(module).items():
            if name in getattr(module, "__all__", ()) and isinstance(value, type(Enum)):
                yield f"python games.{module.__name__.rpartition('.')[2]}.{name}"
        for rule in game["rules"]:
            for key, schema in rule["parameters"]["properties"].items():
                yield f"rule {rule['name']} {key}={schema.get('default', '')}"
            for field, values in rule["fields"].items():
                yield f"rule {rule['name']} -> {field} {' '.join(map(str, values))}".rstrip()


def flags(command, name):
    yield f"command {name}"
    for option in (option for option in command.params if isinstance(option, click.Option)):
        yield from (f"command {name} {flag}" for flag in option.opts)
    if isinstance(command, click.Group):
        context = click.Context(command)
        for word in command.list_commands(context):
            yield from flags(command.get_command(context, word), f"{name} {word}")


def is_public(part):
    """Of the OpenAPI description, which marks what only the page needs."""
    return not (isinstance(part, dict) and part.get("x-internal"))


def keys(schema, path):
    if isinstance(schema, list):
        for part in schema:
            yield from keys(part, path)
    elif isinstance(schema, dict) and is_public(schema):
        for key, inner in schema.get("properties", {}).items():
            yield from [f"json {path}.{key}"] if is_public(inner) else []
            yield from keys(inner, f"{path}.{key}")
        yield from keys([part for word, part in schema.items() if word != "properties"], path)


def routes():
    api = application(None).openapi()
    for path, methods in api["paths"].items():
        for method, operation in methods.items():
            if not is_public(operation):
                continue
            yield (route := f"route {method.upper()} {path}")
            yield from (f"{route} {p['in']} {p['name']}" for p in operation.get("parameters", ()))
    for name, schema in api["components"]["schemas"].items():
        yield from keys(schema, name)


def mcp_tools():
    for where, campaign in (("mcp", None), ("mcp --campaign", "any")):
        for name, tool in tools_of(Setup(campaign)).items():
            yield f"{where} {name}"
            yield from (f"{where} {name} {key}" for key in tool.schema["properties"])


def seeded():
    for request in SEEDED:
        roll = rollwright.roll(request, seed=7)
        yield f"seed 7: {roll.request}: {' '.join(map(str, roll.faces))} -> {roll.outcome}"


def surface():
    return {
        *python_names(),
        *games(),
        *flags(commands, "rollwright"),
        *routes(),
        *seeded(),
        *mcp_tools(),
    }


def test_the_surface_is_as_promised():
    promised, now = set(SURFACE.read_text(encoding="utf-8").splitlines()), surface()
    assert sorted(promised - now) == [], "these have gone or changed"
    assert sorted(now - promised) == [], "these are new: add them to surface.txt, or hide them"


if __name__ == "__main__":
    SURFACE.write_text("".join(f"{line}\n" for line in sorted(surface())), encoding="utf-8")
