"""Writes powers as products, since Yosys has no gates for `**`."""

from aebench.rtl.mending.circuit import Circuit, Net
from aebench.rtl.yosys import Json


def multiply_out(circuit: Circuit) -> None:
    for name, cell in circuit.of_type("$pow").items():
        result = _power(circuit, cell)
        del circuit.cells[name]
        circuit.join(dict(zip(cell["connections"]["Y"], result, strict=True)))


def _power(circuit: Circuit, cell: Json) -> list[Net]:
    """By squaring and multiplying."""
    pins, width = cell["connections"], len(cell["connections"]["Y"])
    signed = {pin: int(cell["parameters"][f"{pin}_SIGNED"], 2) for pin in "AB"}

    def word(*low: Net, fill: Net = "0") -> list[Net]:
        return [*low, *[fill] * width][:width]

    def product(left: list[Net], right: list[Net]) -> list[Net]:
        if word("1") in (left, right):
            return right if left == word("1") else left
        result: list[Net] = [circuit.new_net() for _ in range(width)]
        sizes = {"A_SIGNED": 0, "B_SIGNED": 0} | {f"{pin}_WIDTH": width for pin in "ABY"}
        circuit.add("$mul", sizes, cell, A=list(left), B=list(right), Y=result)
        return list(result)

    def choice(select: Net, off: list[Net], on: list[Net]) -> list[Net]:
        if select in ("0", "1"):
            return on if select == "1" else off
        return [circuit.select(cell, a, [b], [select]) for a, b in zip(off, on, strict=True)]

    base = word(*pins["A"], fill=pins["A"][-1] if signed["A"] else "0")
    exponent = list(pins["B"])
    negative = exponent.pop() if signed["B"] else "0"
    while exponent[-1:] == ["0"]:
        exponent.pop()
    if base == word("0", "1") and negative == "0" and exponent:
        result: list[Net] = [circuit.new_net() for _ in range(width)]
        sizes = {"A_SIGNED": 0, "B_SIGNED": 0, "A_WIDTH": 1, "B_WIDTH": len(exponent)}
        circuit.add("$shl", sizes | {"Y_WIDTH": width}, cell, A=["1"], B=exponent, Y=list(result))
        return result
    result, square = word("1"), base
    for position, bit in enumerate(exponent):
        square = product(square, square) if position else square
        result = product(result, choice(bit, word("1"), square))
    if negative == "0":
        return result
    # With a negative exponent, only the bases 1 and -1 give more than 0.
    is_unit: Net = base[0]
    for bit in base[1:]:
        differs = circuit.select(cell, "1", ["0"], [bit])
        like_sign = choice(base[-1], [differs], [bit])[0] if signed["A"] else differs
        is_unit = choice(like_sign, ["0"], [is_unit])[0]
    return choice(negative, result, choice(is_unit, word("0"), result))
