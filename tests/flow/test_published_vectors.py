"""Known answers in the formats of CAVP, ACVP and Wycheproof. The values are `cryptography`'s."""

import json
import re
import shutil
from dataclasses import dataclass, replace
from random import Random

import pytest
from cryptography.hazmat.primitives.ciphers import Cipher, algorithms, modes
from cryptography.hazmat.primitives.ciphers.aead import AESCCM, AESGCM, AESGCMSIV

from aebench.catalog.code import load_object
from aebench.catalog.design import load_design
from aebench.catalog.kat import read_known_answers
from aebench.catalog.vectors import Sizes
from aebench.errors import DesignError, RequestError
from aebench.simulation.reference import Reference
from aebench.simulation.scenes import known_answer_check
from support import FIXTURES, aebench


@dataclass(frozen=True)
class Case:
    key: str
    iv: str
    aad: str
    pt: str
    ct: str
    tag: str

    def forged(self):
        return replace(self, tag=f"{int(self.tag, 16) ^ 1:0{len(self.tag)}x}")


def gcm(key, nonce, ad, text, tag):
    return AESGCM(key).encrypt(nonce, text, ad)[: len(text) + tag]


def ccm(key, nonce, ad, text, tag):
    return AESCCM(key, tag).encrypt(nonce, text, ad)


def siv(key, nonce, ad, text, tag):
    return AESGCMSIV(key).encrypt(nonce, text, ad)


def by_model(design):
    model = load_object(load_design(str(design)).model)
    return lambda key, nonce, ad, text, tag: model.encrypt(key, nonce, ad, text)[: len(text) + tag]


def case(seal, key=16, nonce=12, ad=3, text=5, tag=16):
    values = [Random(index).randbytes(size) for index, size in enumerate((key, nonce, ad, text))]
    sealed = seal(*values, tag)
    return Case(*(value.hex() for value in (*values, sealed[:text], sealed[text:])))


def ecb(key, text):
    return Cipher(algorithms.AES(key), modes.ECB()).encryptor().update(text)


def played(design, path, text=None):
    """Which vectors the design's model takes and rejects, once it agrees with all; and the note."""
    if text is not None:
        path.write_text(text if isinstance(text, str) else json.dumps(text, indent=1))
    loaded = load_design(design, path)
    known_answer_check(Reference(loaded), loaded.kat)
    return [(v.count, v.authentic) for v in loaded.kat.vectors], " ".join(loaded.kat.notes)


def gcm_group(one, count, end=None):
    names = {"Key": one.key, "IV": one.iv, "PT": one.pt, "AAD": one.aad, "Tag": one.tag}
    head = "".join(f"[{name}len = {4 * len(value)}]\n" for name, value in names.items())
    record = f"Key = {one.key}\nIV = {one.iv}\nCT = {one.ct}\nAAD = {one.aad}\nTag = {one.tag}\n"
    return f"{head}\nCount = {count}\n{record}{end or f'PT = {one.pt}'}\n\n"


def wycheproof(*tests):
    groups = [
        {"type": "AeadTest", "tests": [vars(one) | {"tcId": n, "msg": one.pt, "result": result}]}
        for n, (one, result) in enumerate(tests, 1)
    ]
    return {"algorithm": "ANY", "testGroups": groups}


def acvp(algorithm, *groups):
    numbered = [
        group | {"tgId": n, "tests": [test | {"tcId": n}]}
        for n, (group, test) in enumerate(groups, 1)
    ]
    return {"vsId": 7, "algorithm": algorithm, "testGroups": numbered}


def test_gcm_responses_are_run_by_size(tmp_path):
    text = "# CAVS\n" + gcm_group(case(gcm, ad=0, text=0), 0) + gcm_group(case(gcm, tag=12), 1)
    text += gcm_group(case(gcm).forged(), 2, "FAIL") + gcm_group(case(gcm, key=32, nonce=8), 3)
    text += gcm_group(case(gcm), 4).replace("PTlen = 40", "PTlen = 39")
    assert played("gcm-aes128", tmp_path / "a.rsp", text) == (
        [("0", True), ("2", False)],
        "a.rsp: 2 of 5 vectors run, with a key of 128 bits, a nonce of 96 and a tag of 128. "
        "The core must reject 1 of them. Not run: 2 vectors with a key of 128 or 256 bits, a nonce "
        "of 64 or 96 and a tag of 96 or 128; 1 vector with lengths that are not whole bytes.",
    )
    with pytest.raises(DesignError, match=r"vector 0 \(a.rsp:7;.*\nexpected a rejection"):
        played("gcm-aes128", tmp_path / "a.rsp", gcm_group(case(gcm), 0, "FAIL"))


def test_ccm_records_inherit_lengths_key_and_nonce(tmp_path):
    empty, zero, short = case(ccm, ad=0, text=0), case(ccm, ad=0, text=1), case(ccm, nonce=7, tag=4)
    zero_ad = ccm(*map(bytes.fromhex, (zero.key, zero.iv, "00", zero.pt)), 16).hex()
    text = (
        f"Nlen = 12\nTlen = 16\n[Alen = 0, Plen = 0]\nKey = {empty.key}\nNonce = {empty.iv}\n\n"
        f"Count = 0\nAdata = 00\nPayload = 00\nCT = {empty.tag}\n\n"
        f"Count = 1\nAdata = 00\nCT = {empty.forged().tag}\nResult = Fail (2 - CT changed)\n\n"
        f"[Alen = 1, Plen = 1]\nKey = {zero.key}\n"
        f"Count = 2\nNonce = {zero.iv}\nAdata = 00\nCT = {zero_ad}\nResult = Pass\n"
        f"Payload = {zero.pt}\n\n[Alen = 3, Plen = 5, Nlen = 7, Tlen = 4]\nKey = {short.key}\n"
        f"Count = 3\nNonce = {short.iv}\nAdata = {short.aad}\nPayload = {short.pt}\n"
        f"CT = {short.ct}{short.tag}\n"
    )
    vectors, note = played("ccm-aes128", tmp_path / "a.rsp", text)
    assert vectors == [("0", True), ("1", False), ("2", True)]
    assert "Not run: 1 vector with a key of 128 bits, a nonce of 56 and a tag of 32." in note


def ecb_record(count, key, text, result):
    values = {"KEY": key, "PLAINTEXT": text, "CIPHERTEXT": result}
    return f"COUNT = {count}\n" + "".join(f"{n} = {v.hex()}\n" for n, v in values.items())


def test_ecb_vectors_may_have_several_blocks(tmp_path):
    key, text = bytes(range(16)), bytes(range(48))
    records = f"[ENCRYPT]\n{ecb_record(0, key, text, ecb(key, text))}[DECRYPT]\n"
    records += ecb_record(1, key, text[:32], ecb(key, text[:32]))
    assert played("aes-128", tmp_path / "a.rsp", records)[0] == [("0", True), ("1", True)]
    for design, sizes in (("present-80", "80 bits and a block of 64"), ("gcm-aes128", "128 bits,")):
        with pytest.raises(RequestError, match=f"block of 128.\nThe core has a key of {sizes}"):
            played(design, tmp_path / "a.rsp")
    with pytest.raises(RequestError, match="2 vectors for neither"):
        played("aes-128", tmp_path / "a.rsp", records.replace("KEY", f"IV = {key.hex()}\nKEY"))


def test_a_monte_carlo_file_is_known_by_its_title_or_by_its_chain(tmp_path):
    key, text, records = bytes(range(16)), bytes(16), []
    for count in range(2):
        result = text
        for _ in range(1000):
            result = ecb(key, result)
        records.append(ecb_record(count, key, text, result))
        key, text = bytes(a ^ b for a, b in zip(key, result, strict=True)), result
    for whole in ("".join(records), f"# AESVS MCT test data for ECB\n{records[0]}"):
        with pytest.raises(RequestError, match="of a Monte Carlo test"):
            played("aes-128", tmp_path / "a.rsp", whole)


def test_wycheproofs_three_results(tmp_path):
    tests = wycheproof(
        (case(gcm), "valid"),
        (case(gcm).forged(), "invalid"),
        (case(gcm, text=0), "acceptable"),
        (replace(case(gcm), iv=""), "invalid"),
    )
    vectors, note = played("gcm-aes128", tmp_path / "a.json", tests)
    assert vectors == [("1", True), ("2", False), ("3", True)]
    assert "Not run: 1 vector with a key of 128 bits, a nonce of 0 " in note
    lines = (tmp_path / "a.json").read_text().splitlines()
    for vector in read_known_answers(tmp_path / "a.json", "stream").vectors:
        assert f'"tcId": {vector.count}' in lines[vector.line - 1]


def test_acvp_prompts_are_joined_with_their_results(tmp_path):
    one = case(gcm)
    given = {"key": one.key, "iv": one.iv, "aad": one.aad}
    encrypt, decrypt = ({"direction": d, "tagLen": 128} for d in ("encrypt", "decrypt"))
    prompt = acvp(
        "ACVP-AES-GCM",
        (encrypt, given | {"pt": one.pt}),
        (decrypt, given | {"ct": one.ct, "tag": one.tag}),
        (decrypt, given | {"ct": one.ct, "tag": one.forged().tag}),
        (encrypt | {"ivGen": "internal"}, given | {"pt": one.pt, "iv": None}),
    )
    answers = [{"ct": one.ct, "tag": one.tag}, {"pt": one.pt}, {"testPassed": False}, vars(one)]
    results = acvp("ACVP-AES-GCM", *(({}, answer) for answer in answers))
    with pytest.raises(RequestError, match=r"test 1 has no ct\. Put prompt\.json and expectedRes"):
        played("gcm-aes128", tmp_path / "prompt.json", [{"acvVersion": "1.0"}, prompt])
    (tmp_path / "expectedResults.json").write_text(json.dumps(results))
    for name in (".", "prompt.json", "expectedResults.json"):
        vectors, _ = played("gcm-aes128", tmp_path / name)
        assert vectors == [("1", True), ("2", True), ("3", False), ("4", True)]
    with pytest.raises(RequestError, match=r"not in prompt\.json, or has another vsId"):
        played("gcm-aes128", tmp_path / "expectedResults.json", results | {"vsId": 8})


@pytest.mark.parametrize(
    ("design", "seal", "group"),
    [("ccm-aes128", ccm, {"tagLen": 128}), ("gcm-siv-aes128", siv, {"payloadLen": 40})],
)
def test_acvp_ciphertexts_that_hold_their_tag(design, seal, group, tmp_path):
    tests = [
        vars(one) | {"ct": one.ct + one.tag, "tag": None, "testPassed": is_valid}
        for one, is_valid in ((case(seal), True), (case(seal).forged(), False))
    ]
    vectors = acvp(design.upper(), *((group | {"direction": "decrypt"}, test) for test in tests))
    assert played(design, tmp_path / "a.json", vectors)[0] == [("1", True), ("2", False)]


def test_acvp_ecb_leaves_out_monte_carlo_groups(tmp_path):
    key = bytes(range(16))
    test = {"key": key.hex(), "pt": key.hex(), "ct": ecb(key, key).hex()}
    groups = ({"testType": "AFT"}, test), ({"testType": "MCT"}, test | {"ct": key.hex()})
    vectors, note = played("aes-128", tmp_path / "a.json", acvp("ACVP-AES-ECB", *groups))
    assert (vectors, "Not run: 1 vector of a Monte Carlo test" in note) == ([("1", True)], True)


def test_ascons_second_key_masks_the_nonce(tmp_path):
    one = case(by_model("ascon-aead128"), nonce=16)
    test = {"key": one.key, "ad": one.aad, "pt": one.pt, "ct": one.ct, "tag": one.tag}
    test |= {"payloadLen": 40, "adLen": 24, "tagLen": 128, "nonce": one.iv}
    masked = test | {"secondKey": "ff" * 16, "nonce": f"{int(one.iv, 16) ^ (2**128 - 1):032x}"}
    groups = [({"supportsNonceMasking": True}, masked), ({}, test), ({}, test | {"adLen": 17})]
    vectors = acvp("Ascon", *groups) | {"mode": "AEAD128"}
    assert played("ascon-aead128", tmp_path / "a.json", vectors)[0] == [("1", True), ("2", True)]
    (both,) = read_known_answers(tmp_path / "a.json", "lwc", lambda: Sizes(32, 16, 16)).vectors
    assert both.fields["Key"].hex() == one.key + "ff" * 16
    assert both.fields["Nonce"].hex() == masked["nonce"]


GCM = gcm_group(case(gcm), 0)
VALID = json.dumps(wycheproof((case(gcm), "valid")))


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (GCM.replace("AADlen = 24", "AADlen = 32"), ":7: this record's AD has 24 bits, but 32"),
        (GCM.replace("\nCT = ", "\n# CT = "), ":7: this record has no ciphertext"),
        (GCM.replace("\nCT = ", "\nCT = 00"), ":7: vector 0 has 5 bytes of plaintext"),
        (GCM.replace("Count = 0", ""), ":10: this CT has no Count"),
        (GCM + "Salt = 00", ":15: 'Salt = 00' is no line of a CAVP response file"),
        ("[ENCRYPT]", " holds no vectors"),
        (VALID[:-1], " is not valid JSON"),
        ('{"testGroups": 3}', ": testGroups must be a list"),
        (VALID.replace('"valid"', '"maybe"'), ":1: test 1 has the result 'maybe'"),
        (VALID.replace('"iv": "', '"iv": "x'), ":1: iv of test 1 holds 'x'"),
    ],
)
def test_damage_is_named_with_its_place(text, message, tmp_path):
    with pytest.raises(RequestError) as refusal:
        played("gcm-aes128", tmp_path / "a", text)
    assert refusal.value.message.startswith(f"{tmp_path}/a{message}")


def test_a_core_without_a_model_is_tried_at_each_size(tmp_path):
    folder = shutil.copytree(FIXTURES / "toy_lwc", tmp_path / "toy")
    sizes = Reference(load_design(str(folder)))
    own = case(
        by_model(folder / "design.toml@w8"), sizes.key_bytes, sizes.nonce_bytes, tag=sizes.tag_bytes
    )
    others = [replace(own, tag=own.tag * 2), replace(own, iv=own.iv * 2), replace(own, key="00")]
    tests = [(one, "valid") for one in (*others, own)]
    (folder / "a.json").write_text(json.dumps(wycheproof(*tests, (own.forged(), "invalid"))))
    lines = (folder / "design.toml").read_text().splitlines()
    assert len(load_design(str(folder), folder / "a.json").kat.vectors) == 2

    lines = ['kat = "a.json"' if line.startswith("kat") else line for line in lines]
    (folder / "design.toml").write_text("\n".join(lines))
    result = aebench("verify", folder, cwd=tmp_path)
    assert "passed, with 2 vectors from a.json" in result.stdout, result.stderr
    assert "found by trying" in result.stdout + result.stderr


def test_ports_tell_a_core_without_a_model_that_nothing_fits(tmp_path):
    key = bytes(range(16))
    (tmp_path / "a.rsp").write_text(ecb_record(0, key, key, ecb(key, key)))
    folder = shutil.copytree(FIXTURES / "toy_cipher", tmp_path / "toy")
    (folder / "design.toml").write_text(
        'name = "toy"\ninterface = "cipher"\nsources = ["toy_cipher.sv"]\ntop = "toy_cipher"\n'
        'kat = "../a.rsp"'
    )
    result = aebench("verify", folder, cwd=tmp_path)
    assert result.returncode == 2
    assert "The file has a key of 128 bits and a block of 128." in result.stderr
    assert "The core's ports have a key of" in result.stderr


def test_a_manifest_needs_a_valid_vector(tmp_path):
    folder = shutil.copytree(FIXTURES / "toy_lwc", tmp_path / "toy")
    sizes = Reference(load_design(str(folder)))
    own = case(
        by_model(folder / "design.toml@w8"), sizes.key_bytes, sizes.nonce_bytes, tag=sizes.tag_bytes
    )
    forged = gcm_group(own.forged(), 0, "FAIL")
    assert played(f"{folder}/design.toml@w8", folder / "a.rsp", forged)[0] == [("0", False)]
    manifest = folder / "design.toml"
    manifest.write_text(re.sub(r"(?m)^kat = .*", 'kat = "a.rsp"', manifest.read_text()))
    with pytest.raises(RequestError, match="has only invalid vectors"):
        load_design(f"{folder}/design.toml@w8")
