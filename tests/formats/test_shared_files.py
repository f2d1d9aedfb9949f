"""Files as other people saved them."""

import csv

import pytest

import fcastudio as fca
from fcastudio.engine.scaling import Scale, Scaling

pytestmark = pytest.mark.filterwarnings("ignore::UserWarning")


def test_every_context_has_its_size_and_crosses(shared):
    with (shared / "expected.tsv").open(encoding="utf-8") as file:
        rows = list(csv.DictReader(file, delimiter="\t"))
    contexts = {row["file"]: fca.read_context(shared / row["file"]) for row in rows}
    found = {name: (*context.shape, context.cross_count) for name, context in contexts.items()}
    assert found == {
        row["file"]: (int(row["objects"]), int(row["attributes"]), int(row["crosses"])) for row in rows
    }


def test_every_spelling_equals_the_clean_file(shared):
    clean, paths = fca.read_context(shared / "awkward/clean.cxt"), list(shared.glob("awkward/same-*"))
    assert paths
    assert [path.name for path in paths if fca.read_context(path) != clean] == []


@pytest.mark.parametrize(
    ("name", "cause"),
    [
        ("awkward/broken-huge-count.cxt", "1,000,000,000,000 objects"),
        ("awkward/broken-not-a-workbook.xlsx", "workbook is damaged"),
        ("awkward/broken-short-row.cxt", "Line 14.*2 marks.*3 attributes"),
        ("awkward/broken-truncated.cxt", "cut off"),
        ("awkward/broken-unknown-attribute.cex", "does not declare"),
        ("awkward/broken-unknown-mark.cxt", "Line 14, column 2: “7”"),
        ("not-contexts/TestGif.cex", "empty"),
        ("not-contexts/digits-implication.json", "holds no context"),
        ("not-contexts/toscanaJ.csx", "no single context"),
        ("not-contexts/triadic_context_1.cxt", "triadic"),
    ],
)
def test_a_bad_file_is_refused_with_its_cause(shared, name, cause):
    with pytest.raises(fca.InputError, match=f"^{name.split('/')[1]}: .*{cause}"):
        fca.read_context(shared / name)


@pytest.mark.parametrize(
    ("name", "records", "twin"),
    [
        ("agaricus-lepiota.data", 8124, "mushroom.csv"),
        ("flare.data2", 1066, "flare2.csv"),
        ("water-treatment.data", 527, "water-treatment.csv"),
        ("wine.data", 178, "wine.csv"),
    ],
)
def test_a_raw_table_has_the_crosses_of_its_twin_with_a_header(shared, name, records, twin):
    context = fca.read_context(shared / "uci" / name)
    assert len(context.objects) == records
    assert (context.matrix == fca.read_context(shared / "tables" / twin).matrix).all()


def test_plants_are_baskets(shared):
    context = fca.read_context(shared / "uci/plants.data")
    assert (context.shape, context.objects[0], context.attributes[:2]) == (
        (34781, 70),
        "abelia",
        ("fl", "nc"),
    )


def kinds(path):
    scaling = fca.open_project(path).sheet.source.scaling
    return scaling.name_column, {scale.column: scale.kind for scale in scaling.scales}


def test_default_scales_suit_real_tables(shared):
    names, zoo = kinds(shared / "tables/zoo.csv")
    assert (names, zoo.pop("animal-name"), zoo.pop("legs"), zoo.pop("type")) == (
        "animal-name",
        "ignore",
        "nominal",
        "nominal",
    )
    assert set(zoo.values()) == {"yes/no"}
    names, wine = kinds(shared / "tables/wine.csv")
    assert (names, wine.pop("class"), set(wine.values())) == (None, "nominal", {"bins"})
    names, adult = kinds(shared / "tables/adult.csv")
    assert (names, adult["age"], adult["capital-gain"], adult["native-country"]) == (
        None,
        "bins",
        "bins",
        "nominal",
    )


def test_mushrooms_with_missing_as_a_value(shared):
    path = shared / "tables/mushroom.csv"
    scaling = Scaling(None, tuple(Scale(name, "nominal", missing_is_value=True) for name in kinds(path)[1]))
    assert fca.count_concepts(fca.read_context(path, scaling=scaling)) == 238_710


def test_a_saved_diagram_is_kept(shared):
    assert (
        len(fca.open_project(shared / "contexts/conexp-clj/ForumRomanum.cex").settings.diagram.places) == 19
    )
