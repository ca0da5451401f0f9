import csv
import gzip
import io
import lzma

import pytest
from hypothesis import given
from hypothesis import strategies as st

from wordfit import InputError
from wordfit.files.atomic import write_atomically
from wordfit.files.tables import parse_rows, read_rows

# "He has finished today's (task, job)."; "We must admit our own (error, fault)."
ROWS = [
    {"text": "他已經完成了今天的___。", "choices": "任務|工作"},
    {"text": "我們必須承認自己的___。", "choices": "錯誤|過失"},
]
CLEAN = "text,choices\n" + "".join(f"{row['text']},{row['choices']}\n" for row in ROWS)


@pytest.mark.parametrize(
    "saved",
    [
        *(CLEAN.encode(encoding) for encoding in ("utf-8", "utf-8-sig", "utf-16", "big5", "gbk")),
        gzip.compress(CLEAN.encode(), mtime=0),
        lzma.compress(CLEAN.encode("big5")),
        CLEAN.replace("\n", "\r\n").encode(),
        CLEAN.replace("\n", "\r").encode(),
        CLEAN.replace(",", ";").encode(),
        f"```csv\n{CLEAN}```\n".encode(),
        CLEAN.replace(",", "\t").encode(),
        ("Week 3, gaps\n\n" + CLEAN.replace("text,choices", "TEXT, Choices ") + ",\n\n").encode(),
    ],
)
def test_files_as_people_save_them(tmp_path, saved):
    (tmp_path / "gaps.csv").write_bytes(saved)
    assert list(read_rows(tmp_path / "gaps.csv", ["text"])) == ROWS


@given(st.lists(st.text('ab,;"\t\n字', min_size=1).filter(str.strip)), st.sampled_from(",;\t"))
def test_what_a_spreadsheet_writes_is_read_back(cells, delimiter):
    saved = io.StringIO(newline="")
    csv.writer(saved, delimiter=delimiter).writerows([("id", "text"), *(("1", cell) for cell in cells)])
    saved.seek(0)
    assert [row["text"] for row in parse_rows(saved, "test", ["text"])] == cells


def test_a_quote_in_tsv_is_text():
    lines = ["text\tid\n", '"No," he ___.\t1\n', '"Never closed ___\t2\n', "plain ___\t3\n"]
    assert [row["text"] for row in parse_rows(lines, "test", ["text"])] == [
        line.split("\t")[0] for line in lines[1:]
    ]


def test_a_broken_csv_row_spoils_only_itself():
    rows = list(parse_rows(["text,id\n", '"open,1\n', "a,b,c\n", "fine,3\n"], "test", ["text"]))
    assert [type(row) for row in rows] == [InputError, InputError, dict]


@pytest.mark.parametrize(
    ("saved", "cause"),
    [
        (b"a,b\n1,2\n", "no header"),
        (b'[{"text": "a"}]', "JSON array"),
        (b"\x89PNG\r\n\x1a\n\0\0\0\r", "not text"),
    ],
)
def test_files_that_cannot_be_read_are_named(tmp_path, saved, cause):
    (tmp_path / "odd").write_bytes(saved)
    with pytest.raises(InputError, match=f"odd .*{cause}"):
        list(read_rows(tmp_path / "odd", ["text"]))


def test_an_archive_that_is_cut_short_is_named(tmp_path):
    (tmp_path / "cut.xz").write_bytes(lzma.compress(CLEAN.encode())[:-20])
    with pytest.raises(InputError, match=r"cannot read .*cut\.xz"):
        list(read_rows(tmp_path / "cut.xz", ["text"]))


def test_utf8_after_a_long_ascii_beginning(tmp_path):
    (tmp_path / "long.csv").write_bytes(b"text\n" + (b"plain words " * 100 + b"\n") * 1000 + "café".encode())
    assert list(read_rows(tmp_path / "long.csv", ["text"]))[-1] == {"text": "café"}


def test_an_atomic_write_keeps_links_and_permissions(tmp_path):
    (file := tmp_path / "file").write_text("old")
    file.chmod(0o640)
    (link := tmp_path / "link").symlink_to(file)
    write_atomically(link, b"new")
    assert (link.is_symlink(), file.read_text(), file.stat().st_mode & 0o777) == (True, "new", 0o640)
    assert sorted(tmp_path.iterdir()) == [file, link]
