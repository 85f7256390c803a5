"""Python's syntax tree without what is there for people."""

import ast
from typing import cast

_NO_EFFECT = ("ctx", "kind", "type_comment", "type_ignores")


def acting(tree: ast.Module) -> ast.Module:
    """Without docstrings, the texts of messages, the types in signatures, and what is Inert."""
    return cast(ast.Module, _Strip().visit(tree))


def dump(node: object) -> str:
    """Like `ast.dump`, but the same in every version of Python."""
    if isinstance(node, ast.Constant):
        return ascii(node.value)
    if isinstance(node, list):
        return f"[{','.join(map(dump, node))}]"
    if not isinstance(node, ast.AST):
        return ascii(node)
    given = ((name, value) for name, value in ast.iter_fields(node) if value not in (None, []))
    parts = (f"{name}={dump(value)}" for name, value in given if name not in _NO_EFFECT)
    return f"{type(node).__name__}({','.join(parts)})"


class _Strip(ast.NodeTransformer):
    def visit_Expr(self, node: ast.Expr) -> ast.AST | None:
        return None if isinstance(node.value, ast.Constant) else self.generic_visit(node)

    def visit_Pass(self, node: ast.Pass) -> None:
        return None

    def visit_Raise(self, node: ast.Raise) -> ast.AST:
        return ast.Raise()

    def visit_Assert(self, node: ast.Assert) -> ast.AST:
        node.msg = None
        return self.generic_visit(node)

    def visit_Call(self, node: ast.Call) -> ast.AST:
        name = node.func.id if isinstance(node.func, ast.Name) else ""
        # The decorator `step` takes a title, and tools, which count by their versions.
        if name in ("Message", "step") or name.endswith("Error"):
            return ast.Constant(name)
        return self.generic_visit(node)

    def visit_JoinedStr(self, node: ast.JoinedStr) -> ast.AST:
        # Python 3.12 adds empty strings to some.
        node.values = [part for part in node.values if getattr(part, "value", None) != ""]
        return self.generic_visit(node)

    def visit_arg(self, node: ast.arg) -> ast.AST:
        return ast.arg(node.arg)

    def visit_FunctionDef(self, node: ast.FunctionDef) -> ast.AST:
        node.returns = None
        return self.generic_visit(node)

    def visit_AnnAssign(self, node: ast.AnnAssign) -> ast.AST:
        if _is_inert(node):
            node.annotation, node.value = ast.Constant(None), None
        return self.generic_visit(node)

    def visit_ClassDef(self, node: ast.ClassDef) -> ast.AST:
        # A dataclass's fields count by their position too. Others count once code uses them.
        if not node.decorator_list:
            node.body = [statement for statement in node.body if not _is_spare_field(statement)]
        return self.generic_visit(node)


def _is_inert(node: ast.AnnAssign) -> bool:
    return getattr(getattr(node.annotation, "value", None), "id", "") == "Inert"


def _is_spare_field(node: ast.stmt) -> bool:
    if not isinstance(node, ast.AnnAssign):
        return False
    return _is_inert(node) or (isinstance(node.value, ast.Constant) and node.value.value is None)
