# ruff: noqa: RUF001
import gzip
import io
import tarfile

import pytest

# Usual words, and some that only the Windows code page has, or that the standard spells otherwise.
CODE_PAGES = {
    "cp932": (
        "りんご おにぎり 緑茶 ひがし商店 みなみ食堂",
        "㈱にし 売り場① 髙橋 3~5歳 食品\\菓子 ３～５",
        "Shift_JIS",
    ),
    "cp949": ("사과 우유 김치 라면 커피", "똠방각하 쌰", "euc-kr"),
    "gbk": ("苹果 牛奶 面包 鸡蛋 大米", "镕 喆", "GB2312"),
    "cp950": ("蘋果 牛奶 麵包 雞蛋 現金", "碁 裏 €", "Big5"),
    "cp1252": ("jamón piña leche azúcar pan", "€5 tea’s œufs", "latin-1"),
    "cp1254": ("ekmek süt çay şeker yoğurt", "€5 Ali’nin", "ISO-8859-9"),
    "cp1251": ("хлеб молоко сыр чай яблоко", "Ёлка Москва", "windows-1251"),
    "cp874": ("ขนมปัง นม ข้าว น้ำตาล กาแฟ", "€5 นม…", "TIS-620"),
}


@pytest.mark.parametrize("page", CODE_PAGES)
@pytest.mark.parametrize("named", [False, True])
def test_text_is_read_as_windows_wrote_it(freqbound, page, named):
    usual, late, name = CODE_PAGES[page]
    usual, late = usual.split(), late.split()
    lines = [",".join(usual[: 1 + row % 5]) for row in range(5000)] + [",".join(late)]
    options = ["--min-count", 1, "--max-size", 1, "--format", "jsonl", *["--encoding", name] * named]
    found = freqbound("mine", "-", *options, stdin="\r\n".join(lines).encode(page)).records
    expected = {word: 5000 - 1000 * place for place, word in enumerate(usual)} | dict.fromkeys(late, 1)
    assert {record["itemset"][0].strip('"'): record["count"] for record in found} == expected


@pytest.mark.parametrize(("page", "word"), [("cp1255", "חלב"), ("cp1258", "cà phê")])
def test_the_last_letter_is_not_held_back(counts, page, word):
    text = f"{word},x\nx\n{word}".encode(page)
    assert counts(text, [f'"{word}"'], "--encoding", page, "--layout", "baskets") == [2]


@pytest.mark.parametrize("page", ["cp1252", "cp932"])
def test_the_mark_with_which_dos_ends_a_file(counts, page):
    assert counts(b"a,b\r\nx,1\r\ny,0\r\nx,1\r\n\x1a", ["true", "a=x"], "--encoding", page) == [3, 2]


def test_a_byte_that_windows_passes_on(counts):
    assert counts(b"tea,\x80\x81\njam\n\x80\x81,tea\n", ['"€\x81"'], "--encoding", "latin1") == [2]


def test_a_byte_of_no_character_is_placed(refusal):
    assert "not valid windows-932 after 'tea,りんご'" in refusal(
        "jam\ntea,りんご".encode("cp932") + b"\xff\n", "--encoding", "sjis"
    )


@pytest.mark.parametrize("padding", [b"\0", b"\0" * 200_000, b"\x1a" * 90, b"\r\n"], ids=len)
def test_padding_after_gzip(counts, padding):
    member = gzip.compress(b"bread,milk\nbread\ntea,milk,bread\n")
    assert counts(member + padding, ["milk"]) == [2]
    assert counts(member + padding + member + padding, ["milk"]) == [4]


def test_other_bytes_after_gzip_may_be_lost_rows(refusal):
    assert "damaged" in refusal(gzip.compress(b"bread,milk\nbread\n") + b"\0\0tea,milk\n")


def test_a_tar_archive_is_no_text(refusal):
    rows, packed = b"bread,milk\nbread\n" * 9000, io.BytesIO()
    with tarfile.open(fileobj=packed, mode="w:gz") as archive:
        member = tarfile.TarInfo("baskets.csv")
        member.size = len(rows)
        archive.addfile(member, io.BytesIO(rows))
    assert "tar archive" in refusal(packed.getvalue())
