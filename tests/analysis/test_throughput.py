"""Throughput by kind and length of input."""

import csv

import pytest

from aebench_analysis import read_results
from aebench_analysis.report.contents import sections
from aebench_analysis.report.files import texts
from synthetic import write


@pytest.mark.parametrize(("clock", "mhz"), [(None, 200), (50, 50)])
def test_each_rate_comes_from_its_own_cycles(tmp_path, clock, mhz):
    write(tmp_path, "a", clock=clock, fmax=200, cycles=10, decrypt=20, ad=5, overhead=30)
    files = texts(sections(read_results(tmp_path))[0])
    (row,) = csv.DictReader(files["throughput.csv"].splitlines())
    (wide,) = csv.DictReader(files["table.csv"].splitlines())
    kinds = [("Encryption", "throughput", 10), ("Decryption", "throughput_decryption", 20)]
    for kind, key, per_block in [*kinds, ("AD", "throughput_ad", 5)]:
        assert float(row[f"{kind}, long (Mbps)"]) == 128 * mhz / per_block
        for size in (16, 64, 1536):
            mbps = pytest.approx(8 * size * mhz / (30 + size / 16 * per_block))
            assert float(row[f"{kind}, {size} bytes (Mbps)"]) == mbps
            assert float(wide[f"{key}_{size}_bytes_mbps"]) == mbps
    assert float(wide["throughput_ad_mbps"]) == 128 * mhz / 5


def test_a_bare_cipher_has_no_rate_of_ad(tmp_path):
    write(tmp_path, "a", interface="cipher", ad=None)
    (row,) = csv.DictReader(
        texts(sections(read_results(tmp_path))[0])["throughput.csv"].splitlines()
    )
    assert "Decryption, long (Mbps)" in row
    assert not [heading for heading in row if heading.startswith("AD")]
