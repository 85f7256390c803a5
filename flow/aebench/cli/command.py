"""A command that drops none of its arguments in silence."""

from typing import Any

from typer.core import TyperCommand, TyperOption

from aebench.errors import RequestError


class StrictCommand(TyperCommand):
    def parse_args(self, ctx: Any, args: list[str]) -> list[str]:
        """Of two values for one option, the parser would keep the last."""
        options = (param for param in self.params if isinstance(param, TyperOption))
        single = {name for o in options if not (o.multiple or o.is_flag) for name in o.opts}
        given: dict[str, str] = {}
        words = iter(args)
        for word in words:
            name, equals, value = word.partition("=")
            if name in single:
                value = value if equals else next(words, "")
                if given.setdefault(name, value) != value:
                    raise RequestError(
                        f"{name} takes one value, but is given {given[name]} and {value}. "
                        "Run the command once for each."
                    )
        return super().parse_args(ctx, args)
