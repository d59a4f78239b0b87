"""What the command writes: under which names, and what it means when it is read back."""

import gzip

import pytest

BASKETS = "ham,egg,jam\n" * 4 + "ham,egg\nham,jam\negg,jam\n" + "ham\negg\njam\n" * 6 + "tea,milk\n" * 6
DATA = ["baskets.csv", "--layout", "baskets", "--min-count", 3]
MADE = ["--rows", 31, "--source-min-count", 3]
TRUTH = {"ham & egg & jam": 4, "jam": 12, "tea & milk": 6, "ham & egg": 5, "milk": 6, "tea & ham": 0}


@pytest.fixture(autouse=True)
def baskets(tmp_path):
    (tmp_path / "baskets.csv").write_text(BASKETS)


def ends(freqbound, *options):
    answers = freqbound("bound", "sets.out", *TRUTH, *options, "--format", "jsonl").records
    return {answer["query"]: (answer["lower"], answer["upper"]) for answer in answers}


def holds(found):
    return all(found[query][0] <= count <= found[query][1] for query, count in TRUTH.items())


@pytest.mark.parametrize("form", ["csv", "jsonl"])
@pytest.mark.parametrize(
    "cut",
    [
        "--max-size 2",
        "--exclude jam",
        "--require ham",
        "--target free",
        "--target maximal",
        "--target closed --max-size 2",
    ],
)
def test_a_list_that_was_cut_says_so_whatever_is_claimed_of_it(freqbound, cut, form):
    freqbound("mine", *DATA, *cut.split(), "--format", form, "-o", "sets.out")
    for claim in ([], MADE, [*MADE, "--source-kind", "closed"]):
        assert holds(ends(freqbound, *claim))


@pytest.mark.parametrize("form", ["table", "fimi"])
@pytest.mark.parametrize("cut", ["--max-size 2", "--exclude jam"])
def test_a_list_with_no_room_to_say_so_is_not_presumed_whole(freqbound, cut, form):
    freqbound("mine", *DATA, *cut.split(), "--format", form, "-o", "sets.out")
    found = ends(freqbound, *MADE)
    assert holds(found)
    assert found["ham & egg"] == (5, 5)


@pytest.mark.parametrize("form", ["table", "csv", "jsonl", "fimi"])
def test_a_whole_list_keeps_its_threshold_and_its_columns(freqbound, tmp_path, form):
    freqbound("mine", *DATA, "--format", form, "-o", "sets.out")
    assert "omits" not in (tmp_path / "sets.out").read_text()
    found = ends(freqbound, *MADE, "--source-kind", "frequent")
    assert found == {query: (count, count or 2) for query, count in TRUTH.items()}


def test_our_own_list_gives_its_rules_with_no_option(freqbound):
    freqbound("mine", *DATA, "--format", "csv", "-o", "sets.csv")
    asked = ["--min-confidence", 0.5, "--format", "csv"]
    assert freqbound("rules", "sets.csv", *asked).out == freqbound("rules", *DATA, *asked).out


def test_a_limit_on_size_excuses_what_must_be_frequent(freqbound, tmp_path):
    (tmp_path / "sets.out").write_text("a (15)\nb (15)\n")
    source = ["bound", "sets.out", "a & b", "--rows", 20, "--source-min-count", 4, "--format", "jsonl"]
    assert "--source-max-size" in freqbound(*source, status=1).err
    (answer,) = freqbound(*source, "--source-max-size", 1).records
    assert (answer["lower"], answer["upper"]) == (10, 15)


@pytest.mark.parametrize("form", ["table", "csv", "fimi"])
def test_itemsets_in_a_pipe_are_not_mined_as_rows(freqbound, form):
    listed = freqbound("mine", *DATA, "--format", form).out
    assert "lists itemsets" in freqbound("mine", "-", "--min-count", 1, stdin=listed, status=2).err


@pytest.mark.parametrize("form", ["table", "csv"])
def test_our_rules_are_not_mined_as_rows(freqbound, form):
    freqbound("rules", *DATA, "--min-confidence", 0.5, "--format", form, "-o", "rules.out")
    assert "lists association rules" in freqbound("mine", "rules.out", "--min-count", 1, status=2).err


@pytest.mark.parametrize(
    "text",
    [
        "1 ==> 2 #SUP: 5 #CONF: 0.5\n",
        "a <- b c (10, 80)\n",
        '"rules","support","confidence","lift"\n"{a} => {b}",0.1,0.5,2\n',
        '"items","support","count"\n"{a,b}",0.5,2\n',
        "|    | support | itemsets |\n|---:|---:|:---|\n| 0 | 0.5 | a |\n",
        "   support itemsets\n0      0.5      (a)\n",
    ],
)
def test_other_tools_results_are_not_mined_as_rows(freqbound, text):
    assert "not rows" in freqbound("count", "-", "true", stdin=text, status=2).err


@pytest.mark.parametrize("header", ["items,support", "antecedent,behaviour", "rule,count", "lhs,rhs"])
def test_data_with_such_words_is_still_data(freqbound, header):
    text = f"{header}\n" + "3,yes\n4,no\n" * 6
    assert freqbound("count", "-", "true", "--format", "jsonl", stdin=text).records[0]["count"] == 12


@pytest.mark.parametrize(
    "name", ["out.parquet", "OUT.XLSX", "out.parquet.gz", "out.csv.xz", "out.zip", "out.pdf"]
)
@pytest.mark.parametrize("command", ["mine", "summarize"])
def test_a_name_that_promises_another_format_is_refused_before_any_work(freqbound, tmp_path, command, name):
    assert "does not write" in freqbound(command, "absent.csv", "--min-count", 3, "-o", name, status=2).err
    assert not (tmp_path / name).exists()


def test_a_name_that_promises_compression_gets_it(freqbound, tmp_path):
    (tmp_path / "wide.dat").write_text(" ".join(map(str, range(15))) + "\n")
    mine = ["mine", "wide.dat", "--min-count", 1, "--format", "fimi"]
    freqbound(*mine, "-o", "sets.gz")
    assert gzip.decompress((tmp_path / "sets.gz").read_bytes()).decode() == freqbound(*mine).out
    freqbound(*mine, "-o", "sets.zst")
    assert (tmp_path / "sets.zst").read_bytes().startswith(b"\x28\xb5\x2f\xfd")
    again = ["mine", "sets.zst", "--rows", 1, "--source-min-count", 1, "--format", "count"]
    assert freqbound(*again).out == f"{2**15 - 1}\n"
