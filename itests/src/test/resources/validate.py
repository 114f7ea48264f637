"""validate.py SCHEMAS FILE... prints, for each experiment or bench file, what its schema refuses."""
import json
import pathlib
import sys

import jsonschema
import yaml


class Loader(yaml.SafeLoader):
    """As in YAML 1.2, which editors use, yes, no, on and off are words."""

    yaml_implicit_resolvers = {
        first: [rule for rule in rules if first not in list("yYnNoO") or not rule[0].endswith(":bool")]
        for first, rules in yaml.SafeLoader.yaml_implicit_resolvers.items()
    }


validators = {}
for kind in ("experiment", "bench"):
    schema = json.loads(pathlib.Path(sys.argv[1], f"{kind}.schema.json").read_text("utf-8"))
    jsonschema.Draft7Validator.check_schema(schema)
    validators[kind] = jsonschema.Draft7Validator(schema)

verdicts = {}
for name in sys.argv[2:]:
    document = yaml.load(pathlib.Path(name).read_text("utf-8"), Loader)
    kind = "bench" if "devices" in document else "experiment" if "model" in document else None
    if kind:
        verdicts[name] = [
            f"{'.'.join(map(str, error.absolute_path))}: {error.message}"
            for error in validators[kind].iter_errors(document)
        ]
print(json.dumps(verdicts))
