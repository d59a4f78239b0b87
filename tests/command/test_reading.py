import gzip
import shutil
import subprocess

import pytest

TABLE = "name,smoker,town\nAnn,1,Crème\nBob,0,York\nCy,1,York\nDi,0,Bath\nEd,1,York\n"
BASKETS = "bread,whole milk\nbread\ntea,bread,jam\nwhole milk\njam,tea\n"


def quoted(text):
    return "".join(",".join(f'"{cell}"' for cell in line.split(",")) + "\n" for line in text.splitlines())


WAYS_TO_SAVE = {
    "plain": lambda text: text,
    "bom": lambda text: text.encode("utf-8-sig"),
    "utf-16": lambda text: text.replace(",", "\t").encode("utf-16"),
    "windows-1252": lambda text: text.encode("cp1252"),
    "decomposed": lambda text: text.replace("è", "e\u0300"),
    "crlf": lambda text: text.replace("\n", "\r\n"),
    "cr": lambda text: text.replace("\n", "\r"),
    "no final newline": lambda text: text.rstrip(),
    "semicolons": lambda text: text.replace(",", ";"),
    "bars": lambda text: text.replace(",", "|"),
    "sep line": lambda text: "sep=;\n" + text.replace(",", ";"),
    "padded": lambda text: text.replace(",", " , ").replace("\n", ",\n"),
    "quoted": quoted,
    "blank rows": lambda text: text.replace("\n", "\n,,\n") + "\n \n",
    "comments": lambda text: "# Exported: today\n# Source: shop\n" + text,
    "gzip": lambda text: gzip.compress(text.encode()),
    "gzip members": lambda text: gzip.compress(text[:9].encode()) + gzip.compress(text[9:].encode()),
}


@pytest.mark.parametrize("way", WAYS_TO_SAVE)
def test_a_file_reads_the_same_however_it_was_saved(counts, way):
    save = WAYS_TO_SAVE[way]
    assert counts(save(TABLE), ["true", "smoker & town=York", "town=Crème"]) == [5, 2, 1]
    assert counts(save(BASKETS), ["true", "bread", '"whole milk" & !tea']) == [5, 3, 2]


@pytest.mark.skipif(shutil.which("zstd") is None, reason="needs the zstd program")
def test_zstd(counts, refusal):
    packed = subprocess.run(["zstd", "-c"], input=TABLE.encode(), capture_output=True, check=True).stdout
    assert counts(packed, ["smoker"]) == [3]
    assert "cut short" in refusal(packed[:-5])


def test_standard_input(freqbound):
    result = freqbound("count", "-", "1 & 20", "--format", "csv", stdin=gzip.compress(b"1 20 \n20\t1 1\n3\n"))
    assert result.out == "query,count\n1 & 20,2\n"
    assert result.err == "standard input: baskets layout, 3 baskets, 3 items\n"


@pytest.mark.parametrize(
    "above", ["Survey 2024,,\n,,\n", "Survey 2024\n", "Exported:,today\nBy:,me\n\n", "People,,\n"]
)
def test_titles_above_a_header(counts, above):
    assert counts(above + TABLE, ["true", "smoker"]) == [5, 3]


@pytest.mark.parametrize(
    ("text", "items"),
    [
        (",a,b\n0,1,0\n1,1,1\n2,0,1\n", 2),
        ('"a" "b"\n"1" 1 0\n"2" 1 1\n"3" 0 1\n', 2),
        ("101,102,103\n1,0,0\n0,1,1\n1,1,0\n", 3),
        ("a\nTRUE\nFALSE\nTRUE\n", 1),
    ],
)
def test_yes_no_tables(freqbound, text, items):
    (info,) = freqbound("info", "-", "--format", "jsonl", stdin=text).records
    assert (info["layout"], info["rows"], info["items"]) == ("table", 3, items)


@pytest.mark.parametrize(
    ("text", "rows"),
    [
        ("Item1,Item2,Item3\nbread,jam,\njam,,\njam,bread,tea\n", 3),
        ("rare,,\nbread,,\nbread,jam,tea\nbread,,\nbread,,\n", 5),
        ("@CONVERTED_FROM_TEXT\n@ITEM=1=apple\n1 2\n2 3 4\n1\n", 3),
        ("1,2,3\n2,3,4\n3,1,2\n", 3),
        ("bread\njam\nbread\n", 3),
        ("order_id,product\n1,jam\n1,tea\n2,jam\n", 2),
    ],
)
def test_baskets_that_might_pass_for_tables(freqbound, text, rows):
    (info,) = freqbound("info", "-", "--format", "jsonl", stdin=text).records
    assert (info["layout"] != "table", info["rows"]) == (True, rows)


@pytest.mark.parametrize(
    ("text", "question"),
    [
        ("1,0,1\n0,0,1\n1,1,0\n", "--layout table"),
        ("red,small\nblue,large\n" * 8, "--layout table"),
        ("1,0\n0,1\n", "--layout table"),
        ("male,age\nmale,20\nfemale,30\nmale,40\n", "--layout table"),
        ("0,1,2\nbread,jam,\njam,,\ntea,jam,bread\n", "numbers of the columns"),
        ('TID,Items\n1,"a,b"\n2,"b,c"\n3,a\n4,"a,b"\n', "several items in each cell"),
        ("member,day,item\n7,1,jam\n8,1,tea\n7,1,tea\n", "--basket 'member'"),
        (TABLE + "Source: a survey,,\n", "line 7: this looks like a footnote"),
        ("a,b\nc,d\n", "--layout baskets"),
        ("a,b,c\nx,y,z\nx,y\nx,w,z\n", "differ in length"),
        ("x,y,z\nbread,jam,\njam,,\njam,bread,tea\n", "--skip 1"),
        ("Sales report\n\n" + BASKETS, "--skip 2"),
        ("bread jam\ntea jam\n", "--separator space"),
        ("order,product,n\n1,jam,2\n1,tea,1\n2,jam,1\n", "--basket 'order' --item 'product'"),
        ("who,what\n" + "".join(f"{i},jam\n{i},tea\n" for i in range(9)), "--basket 'who'"),
        (TABLE + "Total,3,\n", "line 7: this looks like a row of totals"),
        ("age,town\nyears,name\n31,York\n40,York\n52,Bath\n", "line 2: this looks like units"),
    ],
)
def test_asks_where_two_readings_differ(refusal, text, question):
    assert question in refusal(text)


@pytest.mark.parametrize(
    ("content", "options", "message"),
    [
        ("", [], "no rows of data"),
        (TABLE + "Fay,1,York,extra\n", ["--layout", "table"], "line 7: this row has 4 cells"),
        (TABLE + '"Fay,1,York\n', [], "line 7: a cell opens with a quote"),
        ("a,a\n1,0\n0,1\n", [], "two columns are called 'a'"),
        (TABLE, ["--drop", "twon"], "did you mean 'town'?"),
        (TABLE, ["--where", "town>3"], "line 2: 'Crème' in the column 'town' must be a number"),
        (TABLE, ["--where", "smoker"], "not a condition"),
        (TABLE, ["--where", "smoker>1"], "no row is left"),
        (TABLE, ["--bins", "smoker=2,1"], "must rise"),
        (TABLE, ["--layout", "baskets", "--where", "smoker=1"], "does not apply"),
        (TABLE, ["--encoding", "klingon"], "is not known"),
        ('a,n\nx,5\nx,"1,204"\n', ["--where", "n>0"], "thousands or decimals"),
        ("a,_weight\n1,2\n0,-1\n", [], "line 3: the weight is negative"),
        (gzip.compress(TABLE.encode())[:-6], [], "cut short"),
        (b"PAR1\x15\x04", [], "Parquet"),
        ("a,b\n1,0\n".encode("utf-16-le"), [], "--encoding UTF-16LE"),
        (("é,x\n" * 30000).encode() + b"\xe9,x\n", ["--layout", "baskets"], "line 30001"),
    ],
    ids=lambda value: value[-30:] if isinstance(value, str) else "",
)
def test_bad_input_names_its_cause(refusal, content, options, message):
    assert message in refusal(content, *options)


def test_endless_expansion_is_refused(refusal):
    assert "expands over" in refusal(gzip.compress(b" " * (1 << 20) + b"a\n") * 100, "--separator", ",")


SALES = """code,n,day,town
0071,2,2024-03-01 10:00,York
71,2.0,2024-03-02,Bath
71,"2,5",2024-02-01,
9,NA,2024-03-01,York
"""


@pytest.mark.parametrize(
    ("condition", "rows"),
    [
        ("code=71", 2),
        ("code=0071", 1),
        ("n=2", 2),
        ("N >= 2", 3),
        ("n<2.5", 2),
        ("town!=York", 2),
        ("town in {York, Bath}", 3),
        ("town not in {York}", 2),
        ('town!=""', 3),
        ("day<=2024-03-01", 3),
    ],
)
def test_where(counts, condition, rows):
    assert counts(SALES, ["true"], "--where", condition) == [rows]


def test_bins(counts):
    ages = "age,x\n" + "".join(f"{age},1\n" for age in [0, 0, 0, 0, 0, 0, 17, 18, 40, 64, 65, 90, "NA"])
    assert counts(ages, ['age="<18"', 'age="[18,65)"', 'age=">=65"'], "--bins", "age=18,65") == [7, 3, 2]
    assert counts(ages, ['age="<17"', 'age="[17,64)"', 'age=">=64"'], "--bins", "age:3") == [6, 3, 3]


def test_columns_and_drop(freqbound):
    def items(*options):
        return freqbound("info", "-", *options, "--format", "jsonl", stdin=TABLE).records[0]["items"]

    assert (items(), items("--columns", "smoker,town"), items("--drop", "name", "--drop", "town")) == (
        9,
        4,
        1,
    )


def test_a_quantity_is_not_yes_no(freqbound):
    result = freqbound("count", "-", "milk", stdin="milk,tea\n1,0\n2,1\n0,1\n", status=2)
    assert "each number in milk is an item" in result.err
    assert "milk has values" in result.err


def test_near_duplicates_get_a_warning(freqbound):
    assert "'YORK' and 'York'" in freqbound("info", "-", "-q", stdin=TABLE + "Fay,0,YORK\n").err


def test_padded_baskets(freqbound, cases):
    path = cases / "users/threshold-padded-baskets/baskets.csv"
    for options, rows, report in [
        ([], 100, "25 dropped as empty"),
        (["--keep-empty"], 125, "25 empty baskets kept"),
    ]:
        result = freqbound("count", path, "true", "jam", "scone & tea", *options, "--format", "jsonl")
        assert [record["count"] for record in result.records] == [rows, 6, 7]
        assert report in result.err


def test_invoice_lines(freqbound, cases):
    def count(item, *queries):
        options = ["--basket", "InvoiceNo", "--item", item, "--where", "Quantity>0", "--format", "jsonl"]
        result = freqbound("count", cases / "users/invoice-lines/sales.csv", *queries, *options)
        assert "7 baskets" in result.err
        assert "22 rows read, 3 dropped by the filter, 1 dropped for a blank InvoiceNo" in result.err
        return [record["count"] for record in result.records]

    assert count("StockCode", "0071", "71", "NA", "0071 & A20 & POST") == [4, 2, 2, 2]
    either = '("SALT & PEPPER (SET)" or "NOT FOR RESALE") and not POSTAGE'
    assert count("Description", either, '"MUG, BLUE"', '"FRAME 6"" OAK"', '"CRÈME JUG"') == [3, 4, 2, 2]


@pytest.mark.parametrize(
    ("name", "layout", "rows", "items"),
    [
        ("connect.dat.gz", "baskets", 67557, 129),
        ("retail.dat.gz", "baskets", 88162, 16470),
        ("groceries.csv.gz", "baskets", 9835, 169),
        ("adult.csv.gz", "table", 32561, 22143),
    ],
)
def test_public_data(freqbound, shared, name, layout, rows, items):
    (info,) = freqbound("info", shared / "data" / name, "--format", "jsonl").records
    assert (info["layout"], info["rows"], info["items"]) == (layout, rows, items)


SHOP = "bread,whole milk\ntea\nbread,tea,eggs\neggs,whole milk\ntea,bread\n"


@pytest.mark.parametrize(
    "title",
    ["Baskets of March", "Export: 2024", "all the baskets sold in March", "Transactions", "item_list"],
)
def test_a_title_directly_above_baskets_is_asked_about(counts, refusal, title):
    assert "line 1: this may be a title or a basket; give --skip 1" in refusal(f"{title}\n{SHOP}")
    assert counts(f"{title}\n{SHOP}", ["true"], "--skip", 1) == [5]


@pytest.mark.parametrize("first", ["caviar", "Brie", "sea salt", "rye bread flour"])
def test_a_rare_first_basket_is_no_title(counts, first):
    assert counts(f"{first}\n{SHOP}", ["true"]) == [6]
