"""Loaded by Schemathesis, in its own environment. Random ids and specs would only ever meet 404 and 422."""

import json
import os
import random
from pathlib import Path
from urllib.parse import quote

import schemathesis

PLAN = json.loads(Path("plan.json").read_text())
AWKWARD = [
    *("", " ", "\0", "a\u2028", "a\r\nb", "../..", "/", "%", "{{ x", "${X}", "é" * 10_000, "http://["),
    *(0, -1, 2**31, 2**63, -(10**30), 10**400, 1e308, 0.5, True, None, [], [[]], [None], {}, {"": {}}),
]
chance = random.Random(os.environ.get("FUZZ_SEED", "7"))


@schemathesis.hook
def before_call(context, case, kwargs):
    known = PLAN["valid"].get(case.operation.label)
    if known and chance.random() < 0.8:
        valid = chance.choice(known)
        case.path_parameters = {name: quote(str(value)) for name, value in valid["path"].items()}
        generated = case.query.items() if isinstance(case.query, dict) else ()
        case.query = {name: value for name, value in generated if chance.random() < 0.3} | valid["query"]
        if valid["body"] and case.media_type == "application/json" and chance.random() < 0.8:
            case.body = valid["body"] if chance.random() < 0.3 else spoilt(valid["body"], case.body)
        elif case.query and chance.random() < 0.2:
            case.query[chance.choice(sorted(case.query))] = str(chance.choice(AWKWARD))
    if case.method in ("DELETE", "PATCH"):  # The fuzzer must keep its own token and role.
        for parameters in case.path_parameters, case.query:
            for name in parameters if isinstance(parameters, dict) else ():
                for own, other in PLAN["spared"].items():
                    if own in str(parameters[name]):
                        parameters[name] = other


@schemathesis.hook
def after_call(context, case, response):
    if case.method == "OPTIONS":  # Always 204, which would count as the operation's success.
        return
    with Path("replies.jsonl").open("a") as file:
        print(json.dumps([case.operation.label, response.status_code]), file=file)


def spoilt(valid, generated):
    """With one part replaced, by what was generated for that place or by something awkward."""
    if isinstance(valid, list) and valid:
        return [
            spoilt(valid[0], generated[0] if isinstance(generated, list) and generated else None),
            *valid[1:],
        ]
    if isinstance(valid, dict) and valid and chance.random() < 0.95:
        others = generated if isinstance(generated, dict) else {}
        key = chance.choice([*valid, *valid, *others])
        return valid | {key: spoilt(valid.get(key), others.get(key))}
    if generated is not None and chance.random() < 0.5:
        return generated
    alike = [each for each in AWKWARD if type(each) is type(valid)]
    return chance.choice(alike if alike and chance.random() < 0.7 else AWKWARD)
