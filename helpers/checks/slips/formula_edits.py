"""Edits that undo a miscopied formula. Their advice gives the place, and no new code."""

import ast
from collections import defaultdict
from collections.abc import Iterator
from itertools import combinations, islice

from helpers.checks.slips.source import Edit, Source, called_name

SYMBOLS: dict[type, str] = {
    **{ast.Add: "+", ast.Sub: "-", ast.Mult: "*", ast.Div: "/", ast.Pow: "**", ast.MatMult: "@"},
    **{ast.Lt: "<", ast.LtE: "<=", ast.Gt: ">", ast.GtE: ">=", ast.Eq: "==", ast.NotEq: "!="},
    **{ast.BitAnd: "&", ast.BitOr: "|", ast.And: "and", ast.Or: "or", ast.Mod: "%"},
}
CONFUSED_SYMBOLS = [
    *[("+", "-"), ("*", "/"), ("+", "*"), ("*", "**"), ("-", "/"), ("%", "/")],
    *[("<", "<=", ">", ">=", "==", "!="), ("&", "|"), ("and", "or")],
]
CONFUSED_FUNCTIONS = [
    ("min", "max", "argmin", "argmax"),
    ("minimum", "maximum"),
    ("sum", "mean", "median"),
    ("std", "var", "mean"),
    ("zeros", "ones", "eye"),
    ("sum", "cumsum", "prod", "max", "count_nonzero"),
    ("sum", "len"),
    ("zeros_like", "ones_like"),
    ("log", "log10", "log2", "log1p", "exp", "expm1"),
    ("any", "all"),
    ("sort", "argsort"),
    ("sqrt", "square", "abs", "sign"),
    ("append", "extend"),
    ("dot", "outer", "multiply"),
    ("column_stack", "vstack", "hstack", "array", "stack", "concatenate"),
]

CONFUSED_ATTRIBUTES = [("w", "b"), ("mu", "sigma")]
# A step that a formula may lack, and its name.
STEPS = {
    "np.sum({})": "a sum over its entries",
    "np.abs({})": "an absolute value",
    "({}) ** 2": "a square",
    "np.sqrt({})": "a root",
    "1 / ({})": "a reciprocal",
    "-({})": "a change of sign",
    "({}) / 2": "a constant factor",
    "({}) * 2": "a constant factor",
    "np.linalg.inv({})": "an inverse",
    "np.min({})": "a choice among its entries",
    "np.max({})": "a choice among its entries",
    "np.mean({})": "a mean over its entries",
    "({}) + 1": "a shift by one",
    "({}) - 1": "a shift by one",
    "1 - ({})": "a subtraction from 1",
    "np.maximum({}, 0)": "a floor at 0",
    "np.sign({})": "taking its sign",
    "np.exp({})": "an exponential",
    "np.log({})": "a logarithm",
    "np.diag({})": "placing it on a diagonal, or reading one",
    "np.logical_not({})": "a negation",
    "sorted({})": "sorting",
    "np.unique({})": "dropping its repeats",
}
# With more places than this for one edit, only all of them together are tried, and no pairs.
MOST_PLACES = 12


def _others(word: str, groups: list) -> list[str]:
    others = (other for group in groups if word in group for other in group if other != word)
    return list(dict.fromkeys(others))


def _ranges(source: Source) -> Iterator[Edit]:
    for call in source.find(ast.Call):
        if called_name(call) in ("range", "arange") and 0 < len(call.args) < 3:
            *start, stop = map(source.text, call.args)
            advice = (
                f"{source.quote(call)} is off by one. `range(a, b)` starts at a and stops before "
                "b, and `range(b)` starts at 0."
            )
            for earlier, later in [(0, 1), (0, -1), (-1, 0), (1, 0), (-1, -1), (1, 1)]:
                if earlier < 0 and not start:
                    continue
                limits = f"({''.join(start) or 0}) + {earlier}, ({stop}) + {later}"
                change = source.replace(call, f"{source.text(call.func)}({limits})")
                yield Edit("off-by-one", advice, call, [change])


def _chain(source: Source, node: ast.expr) -> list[ast.expr]:
    """The operands of a run of operators, with whatever is in brackets counted as one."""
    if not isinstance(node, ast.BinOp):
        return [node]
    start, end = source.span(node)
    bracketed = source.span(node.left)[0] != start, source.span(node.right)[1] != end
    sides = zip((node.left, node.right), bracketed, strict=True)
    return [part for side, whole in sides for part in ([side] if whole else _chain(source, side))]


def _brackets(source: Source) -> Iterator[Edit]:
    for node in source.find(ast.BinOp):
        advice = (
            f"{source.quote(node)} needs brackets. Python takes `**` first, then `*`, `/` and `@` "
            "from left to right, and `+` and `-` last."
        )
        for first, last in combinations(_chain(source, node), 2):
            start, end = source.span(first)[0], source.span(last)[1]
            yield Edit("brackets", advice, node, [(start, start, "("), (end, end, ")")])
        advice = f"A bracket in {source.quote(node)} is in the wrong place. What should it enclose?"
        for call in source.find(ast.Call, within=node.left):
            # `len(a - 1)` is `len(a)`: that edit drops a term, and moves no bracket.
            is_open = len(call.args) == 1 and called_name(call) != "len"
            if (end := source.span(call)[1]) == source.span(node.left)[1] and is_open:
                last_byte = source.span(node)[1]
                yield Edit(
                    "brackets", advice, node, [(end - 1, end, ""), (last_byte,) * 2 + (")",)]
                )
        outer = source.parents[node]
        if isinstance(outer, ast.Call) and outer.args == [node] and not outer.keywords:
            advice = (
                f"The bracket of {source.quote(outer)} closes too late. What should it enclose?"
            )
            end, last_byte = source.span(node.left)[1], source.span(outer)[1]
            yield Edit("brackets", advice, node, [(end, end, ")"), (last_byte - 1, last_byte, "")])


def _orders(source: Source) -> Iterator[Edit]:
    for node in source.find(ast.expr):
        parts: list[ast.expr] = []
        if isinstance(node, ast.BinOp):
            parts = [node.left, node.right]
        elif isinstance(node, ast.Call):
            parts = node.args
        elif isinstance(node, ast.Tuple):
            unpacks_a_shape = source.text(source.parents[node]).endswith("shape")
            parts = [] if unpacks_a_shape else node.elts
        for first, second in combinations(parts, 2):
            advice = f"{source.quote(first)} and {source.quote(second)} are in the wrong order."
            changes = [
                source.replace(first, f"({source.text(second)})"),
                source.replace(second, f"({source.text(first)})"),
            ]
            yield Edit("order", advice, node, changes)


def _transposes(source: Source) -> Iterator[Edit]:
    for node in source.find(ast.Name, ast.Call, ast.Subscript, ast.Attribute):
        is_measured = getattr(source.parents[node], "attr", "") == "shape"
        if is_measured or (isinstance(node, ast.Attribute) and node.attr != "T"):
            continue
        advice = (
            f"{source.quote(node)} has its rows and columns in the wrong order here. `.T` swaps "
            "them."
        )
        yield Edit("transpose", advice, node, [source.replace(node, f"{source.text(node)}.T")])


def _symbols(source: Source) -> Iterator[Edit]:
    for node in source.find(ast.AST):
        match node:
            case (
                ast.BinOp(left, operator, right)
                | ast.AugAssign(left, operator, right)
                | ast.Compare(left, [operator], [right])
                | ast.BoolOp(operator, [left, right])
            ):
                old = SYMBOLS.get(type(operator), "")
                advice = f"Look again at the `{old}` before {source.quote(right)}."
                # A tower of whole powers would never end, and could not be interrupted.
                is_safe = isinstance(getattr(left, "value", None), float) or isinstance(
                    right, ast.Constant
                )
                if old == "or" and isinstance(right, ast.Constant):
                    continue  # `x == 0 or 1` is a slip of Python, and has words of its own.
                for new in _others(old, CONFUSED_SYMBOLS):
                    if new != "**" or is_safe:
                        yield Edit("symbol", advice, right, [source.between(left, right, old, new)])
            case ast.Call(function, arguments):
                old, end = called_name(node), source.span(function)[1]
                advice = f"`{old}` is not the function that you need in {source.quote(node)}."
                for new in _others(old, CONFUSED_FUNCTIONS):
                    if new != "eye" or len(arguments) == 1:  # Else it hides a misgiven shape.
                        yield Edit("function", advice, node, [(end - len(old), end, new)])
            case ast.Attribute(_, old):
                end = source.span(node)[1]
                advice = f"Is `.{old}` the part that you need in {source.quote(node)}?"
                for new in _others(old, CONFUSED_ATTRIBUTES):
                    yield Edit("variable", advice, node, [(end - len(old), end, new)])
            case ast.Break() | ast.Continue():
                advice = "`break` leaves the loop, and `continue` goes on to its next pass."
                other = "break" if isinstance(node, ast.Continue) else "continue"
                change = source.replace(node, other)
                yield Edit("symbol", f"{advice} You need the other one.", node, [change])


def _constants(source: Source) -> Iterator[Edit]:
    for node in source.find(ast.Constant):
        value, place = node.value, source.parents[node]
        if isinstance(place, ast.UnaryOp | ast.Slice):
            place = source.parents[place]
        others: list[object] = []
        if isinstance(value, bool):
            others = [not value]
        elif isinstance(value, int | float):
            others = [value - 1, value + 1, 0, 1, 2, 0.5, 1e300, value * 10, value / 10]
            others += [1 - value, 1 / (value or 1), 0.9 + value / 10]
            others += [each.value for each in source.find(ast.Constant)]
        for other in dict.fromkeys(others):
            if isinstance(other, int | float) and other != value and hasattr(place, "lineno"):
                advice = f"Look again at the {source.quote(node)} in {source.quote(place)}."
                yield Edit("constant", advice, node, [source.replace(node, f"({other!r})")])


def _variables(source: Source) -> Iterator[Edit]:
    for node in source.find(ast.Name):
        place = source.parents[node]
        if isinstance(node.ctx, ast.Load) and node.id in source.variables:
            where = source.quote(place if isinstance(place, ast.expr | ast.Return) else node)
            advice = f"In {where}, is `{node.id}` the variable that you need?"
            for other in source.variables:
                if other != node.id:
                    yield Edit("variable", advice, node, [source.replace(node, other)])
    reads = [node for node in source.find(ast.Name) if isinstance(node.ctx, ast.Load)]
    for pair in combinations(source.variables, 2):
        uses = [node for node in reads if node.id in pair]
        if {node.id for node in uses} == set(pair):
            changes = [source.replace(node, pair[node.id == pair[0]]) for node in uses]
            advice = f"Are `{pair[0]}` and `{pair[1]}` each used where the other belongs?"
            yield Edit("variable", advice, uses[0], changes)


def _terms(source: Source) -> list[ast.expr]:
    return [
        node
        for node in source.find(ast.BinOp, ast.UnaryOp, ast.Call, ast.Name, ast.Subscript)
        if not isinstance(getattr(node, "ctx", None), ast.Store)
        and (not isinstance(node, ast.Name) or node.id in source.variables)
    ]


def _extra_steps(source: Source) -> Iterator[Edit]:
    for node in _terms(source):
        spare: dict[ast.expr, str] = {}
        match node:
            case ast.BinOp(left, operator, right):
                symbol = SYMBOLS.get(type(operator), "")
                spare = {left: f"`{symbol}` {source.quote(right)}", right: source.quote(left)}
            case ast.UnaryOp(_, operand):
                spare = {operand: "negation"}
            case ast.Subscript(array):
                spare = {array: "index"}
            case ast.Call(function, arguments):
                owner = [function.value] if isinstance(function, ast.Attribute) else []
                spare = dict.fromkeys(arguments[:2] + owner, f"`{called_name(node)}`")
                for word in [*node.keywords, *arguments[1:]]:
                    others = [each for each in [*arguments, *node.keywords] if each is not word]
                    call = f"{source.text(function)}({', '.join(map(source.text, others))})"
                    advice = f"What does {source.quote(word)} do in {source.quote(node)}?"
                    advice += " The call should not have it."
                    yield Edit("extra-step", advice, node, [source.replace(node, call)])
        for kept, words in spare.items():
            advice = (
                f"Does the task call for the {words.replace('` `', ' ')} in {source.quote(node)}?"
            )
            yield Edit("extra-step", advice, node, [source.replace(node, f"({source.text(kept)})")])


def _missing_steps(source: Source) -> Iterator[Edit]:
    steps, arguments = dict(STEPS), [argument.arg for argument in source.find(ast.arg)]
    for name in source.variables:
        steps |= {f"({{}}) {sign} {name}": f"one that brings in `{name}`" for sign in "*/+-"}
    for name in arguments:
        steps |= {f"({{}}) {sign} len({name})": "a factor that is a count" for sign in "*/"}
        steps[f"{name}.T @ ({{}})"] = steps[f"{name} @ ({{}})"] = f"a product with `{name}`"
        steps[f"({{}}) * np.sign({name})"] = f"the sign of `{name}`"
        steps[f"{name}[{{}}]"] = f"looking up what `{name}` holds at that position"
    terms = [(node, source.text(node), source.quote(node)) for node in _terms(source)]
    for step, words in steps.items():
        for node, text, quoted in terms:
            advice = f"A step is missing at {quoted}: {words}."
            change = source.replace(node, f"({step.format(text)})")
            yield Edit("missing-step", advice, node, [change])


def _repeated(source: Source, edits: list[Edit]) -> Iterator[Edit]:
    """The same edit, made in two places or in all."""
    alike = defaultdict(list)
    for edit in edits:
        if len(edit.changes) == 1:
            start, end, new = edit.changes[0]
            alike[source.cell[start:end].strip(b" ()"), new.strip(" ()")].append(edit)
    for group in alike.values():
        pairs = combinations(group, 2) if len(group) <= MOST_PLACES else ()
        everywhere = [group] if len(group) > 2 else []
        for first, *others in [*pairs, *everywhere]:
            changes = [change for edit in (first, *others) for change in edit.changes]
            advice = f"{first.advice} Look for it more than once."
            yield Edit(first.diagnosis, advice, first.at, changes)


def miscopied_edits(source: Source) -> Iterator[Edit]:
    """Each changes what is written, and adds no step."""
    families = _ranges, _brackets, _transposes, _symbols, _orders, _extra_steps, _constants
    for family in (*families, _variables):
        yield from family(source)


def formula_edits(source: Source) -> Iterator[Edit]:
    edits = list(miscopied_edits(source))
    yield from edits
    # Missing steps are by far the most numerous, so the likeliest go before the repeated edits.
    missing = _missing_steps(source)
    yield from islice(missing, len(STEPS) * len(_terms(source)))
    yield from _repeated(source, edits)
    yield from missing
