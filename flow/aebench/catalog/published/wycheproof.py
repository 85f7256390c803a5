"""The test vectors of Project Wycheproof."""

from collections.abc import Sequence

from aebench.catalog.published.cases import OTHER_MODE, Case, Message, checked
from aebench.catalog.published.documents import Entry


def is_wycheproof(tests: Sequence[Entry]) -> bool:
    return any("result" in test.values for test in tests)


def read_wycheproof(tests: Sequence[Entry]) -> list[Case]:
    return [_case(test) for test in tests]


def _case(test: Entry) -> Case:
    if test.values.get("type", "AeadTest") != "AeadTest":
        return OTHER_MODE
    # An acceptable case is computed rightly, with sizes that a library may decline, such as a
    # short nonce. It is run only on a core that is built for those sizes, so it counts as valid.
    if (result := test.first("result")) not in ("valid", "acceptable", "invalid"):
        raise test.fault(f"has the result {result!r:.40}, not valid, acceptable or invalid.")
    tag = test.data("tag")
    message = Message(
        count=test.count,
        line=test.line,
        key=test.data("key"),
        nonce=test.data("iv"),
        ad=test.data("aad"),
        plaintext=None if result == "invalid" else test.data("msg"),
        sealed=test.data("ct") + tag,
        tag_bytes=len(tag),
    )
    return checked(test.path, message)
