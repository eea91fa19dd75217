"""Small faults in a function, put into the running program without touching its file."""

import ast
import builtins
import copy
import gc
import zlib
from collections import defaultdict
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from types import CodeType, FunctionType

BOUNDARIES = {ast.Lt: ast.LtE, ast.LtE: ast.Lt, ast.Gt: ast.GtE, ast.GtE: ast.Gt}
OPERATORS = {
    ast.Add: ast.Sub, ast.Sub: ast.Add, ast.Mult: ast.FloorDiv, ast.FloorDiv: ast.Mult,
    ast.Div: ast.Mult, ast.Mod: ast.FloorDiv, ast.BitAnd: ast.BitOr, ast.BitOr: ast.BitAnd,
}  # fmt: skip
OPPOSITES = {"min": "max", "max": "min", "any": "all", "all": "any"}


@dataclass(eq=False)
class Function:
    path: Path
    owner: str
    tree: ast.FunctionDef

    @property
    def name(self):
        return f"{self.owner}.{self.tree.name}".lstrip(".")

    def install(self, tree):
        """Give the live function this body, so that every name bound to it has the change."""
        if self.owner:
            (holder := ast.parse(f"class {self.owner}: pass").body[0]).body = [tree]
            tree = holder
        code = compile(ast.fix_missing_locations(ast.Module([tree], [])), self.path, "exec")
        for name in self.name.split("."):
            code = next(c for c in code.co_consts if isinstance(c, CodeType) and c.co_name == name)
        if not _replace_code(code):
            raise LookupError(f"{self.name} of {self.path} has not been imported")


def _replace_code(code):
    """Closures that were made on import get the new code too."""
    for inner in code.co_consts:
        if isinstance(inner, CodeType):
            _replace_code(inner)
    found = live_functions()[code.co_filename, code.co_qualname, code.co_firstlineno]
    for live in found:
        live.__code__ = code
    return found


@dataclass(eq=False)
class Mutant:
    function: Function
    node: ast.AST
    replacement: ast.AST
    change: str
    # When the mutant acts differently: on a "true" or a "false" value, "always", or when the two
    # sides of the comparison with this index are equal.
    differs: str | int = "always"
    id: str = ""

    def install(self):
        """This spoils the function's tree, so it is for a process that is about to be dropped."""
        self.function.install(_rewritten(self.function.tree, {self.node: [self._replace]}))

    def _replace(self, _):
        return self.replacement


@cache
def live_functions():
    # Importing the commands freezes what is alive, which hides it from the search.
    gc.unfreeze()
    found = defaultdict(list)
    for each in gc.get_objects():
        if type(each) is FunctionType:
            code = each.__code__
            found[code.co_filename, code.co_qualname, code.co_firstlineno].append(each)
    return found


def mutants_of(path, root):
    lines = (source := path.read_text("utf-8")).splitlines()
    for top in ast.parse(source).body:
        owner, members = (top.name, top.body) if isinstance(top, ast.ClassDef) else ("", [top])
        for tree in members:
            if isinstance(tree, ast.FunctionDef):
                function = Function(path, owner, tree)
                # What is known of a function's mutants holds until that function changes.
                version = zlib.crc32("".join(lines[tree.lineno - 1 : tree.end_lineno]).encode())
                changes = (change for statement in tree.body for change in _changes(statement))
                for number, change in enumerate(changes):
                    name = (
                        f"{path.relative_to(root).as_posix()}:{function.name}:{version:x}:{number}"
                    )
                    yield Mutant(function, *change, id=name)


def _changes(node, is_condition=False):
    if isinstance(node, ast.JoinedStr | ast.Raise | ast.Assert | ast.arguments | ast.pattern):
        return
    if isinstance(node, ast.expr):
        yield from _forced(node, is_condition)
        yield from _expression_changes(node)
    else:
        yield from _statement_changes(node)
    for field, value in ast.iter_fields(node):
        if field not in ("annotation", "returns"):
            for child in value if isinstance(value, list) else [value]:
                if isinstance(child, ast.AST):
                    yield from _changes(child, _role(node, field))


def _role(parent, field):
    if isinstance(parent, ast.BoolOp):
        return type(parent.op)
    return field in ("test", "ifs", "guard") or (isinstance(parent, ast.UnaryOp) and "negated")


def _forced(node, role):
    """A condition is made always true and always false, and a part of one is left out."""
    if role == "negated" or isinstance(node, ast.Constant):
        return
    negation = isinstance(node, ast.UnaryOp) and isinstance(node.op, ast.Not)
    if role in (ast.And, ast.Or):
        values = [role is ast.And]
    elif role and isinstance(node, ast.BoolOp):
        values = [isinstance(node.op, ast.Or)]
    else:
        values = [True, False] if role or negation or isinstance(node, ast.Compare) else []
    for value in values:
        # The condition is still worked out, because it may bind a name.
        forced = ast.BoolOp(ast.Or() if value else ast.And(), [node, ast.Constant(value)])
        yield node, forced, str(value), "false" if value else "true"


def _expression_changes(node):
    def becomes(differs="always", **fields):
        vars(changed := copy.copy(node)).update(fields)
        return node, changed, ast.unparse(changed), differs

    match node:
        case ast.Compare(ops=ops):
            for at, op in enumerate(ops):
                if type(op) in BOUNDARIES:
                    yield becomes(at, ops=[*ops[:at], BOUNDARIES[type(op)](), *ops[at + 1 :]])
        case ast.BinOp(op=op) if type(op) in OPERATORS:
            yield becomes(op=OPERATORS[type(op)]())
        case ast.UnaryOp(op=ast.USub()):
            yield becomes(op=ast.UAdd())
        case ast.Constant(value=bool(value)):
            yield becomes(value=not value)
        case ast.Constant(value=int(value)):
            yield becomes(value=value + 1)
        case ast.Name(id=name, ctx=ast.Load()) if name in OPPOSITES:
            yield becomes(id=OPPOSITES[name])
        case ast.Call(func=ast.Name(id="abs"), args=[amount]):
            yield node, amount, ast.unparse(amount)


def _statement_changes(node):
    is_docstring = isinstance(node, ast.Expr) and isinstance(node.value, ast.Constant)
    if isinstance(node, ast.Expr | ast.AugAssign | ast.Break) and not is_docstring:
        # Left in but never run, so that a generator stays a generator.
        yield node, ast.If(ast.Constant(False), [node], []), "pass"
    if isinstance(node, ast.Continue):
        yield node, ast.Break(), "break"


def _rewritten(tree, edits):
    class Rewriter(ast.NodeTransformer):
        def visit(self, node):
            own = edits.get(node, ())
            self.generic_visit(node)
            for edit in own:
                node = edit(node)
            return node

    return Rewriter().visit(tree)


def watch(mutants):
    """Returns a set that gains a mutant's index whenever that mutant would act differently."""
    reached, left_sides = set(), {}

    def note(value, number, differs):
        if differs == "left":
            left_sides[number] = value
        elif number not in reached and _acts(differs, value, left_sides.get(number)):
            reached.add(number)
        return value

    builtins._note_mutant = note
    by_function = defaultdict(list)
    for number, mutant in enumerate(mutants):
        by_function[mutant.function].append((number, mutant))
    for function, own in by_function.items():
        edits = defaultdict(list)
        for number, mutant in own:
            if isinstance(mutant.differs, int):
                left, right = [mutant.node.left, *mutant.node.comparators][mutant.differs :][:2]
                edits[left].append(_noting(number, "left"))
                edits[right].append(_noting(number, "equal"))
            else:
                edits[mutant.node].append(_noting(number, mutant.differs))
        function.install(_rewritten(function.tree, edits))
    return reached


def _acts(differs, value, left_side):
    if differs == "always":
        return True
    return value == left_side if differs == "equal" else bool(value) == (differs == "true")


def _noting(number, differs):
    def note(value):
        arguments = [value, ast.Constant(number), ast.Constant(differs)]
        return ast.Call(ast.Name("_note_mutant", ast.Load()), arguments, [])

    def edit(node):
        if isinstance(node, ast.expr):
            return note(node)
        return ast.If(note(ast.Constant(True)), [node], [])

    return edit
