import csv
import io
import json
import os
import shutil
import subprocess
import sys
from itertools import cycle
from pathlib import Path
from unittest import mock

import numpy as np
import pytest
from django.core.management import CommandError, call_command
from PIL import Image

from museum.models import Painting, Source
from recommender.engine.siglip.encoders import PictureEncoder
from recommender.evaluation import evaluate_museum
from recommender.model.snapshot import take_snapshot
from recommender.models import RecommenderSettings
from tests.engine.museums import two_camps
from visitors.models import Visitor


@pytest.fixture(autouse=True)
def in_a_scratch_folder(tmp_path, monkeypatch, settings):
    monkeypatch.chdir(tmp_path)
    settings.EMBEDDINGS = False


def write(name, *lines):
    Path(name).write_text("\n".join(lines) + "\n", encoding="utf-8")
    return name


def run(*arguments):
    out, err = io.StringIO(), io.StringIO()
    call_command(*arguments, stdout=out, stderr=err)
    return out.getvalue(), err.getvalue()


def predict(ratings, pairs, *options):
    files = write("ratings.csv", "user,item,rating", *ratings), write("pairs.csv", "user,item", *pairs)
    out, err = run("predict", "--ratings", files[0], "--pairs", files[1], *options)
    header, *rows = csv.reader(io.StringIO(out))
    assert header == ["user", "item", "prediction"]
    return [(user, item, float(value)) for user, item, value in rows], err


def evaluate_snapshot():
    snapshot = take_snapshot()
    return evaluate_museum(snapshot.ratings, snapshot.content)


def camps_file():
    ratings = two_camps(24, 30, share=0.9)
    rows = zip(ratings.visitor, ratings.painting, ratings.value, strict=True)
    return write("ratings.csv", "user,item,rating", *(f"{user},{item},{value}" for user, item, value in rows))


def test_predict_answers_every_pair_in_order_on_the_files_own_scale():
    ratings, pairs = ["ann,007,10", "bob,007,6", "bob,NA,2"], ["zoë,NA", "ann,007", "zoë,new", "zoë,NA"]
    rows, _ = predict(ratings, pairs, "--scale", "0", "10", "--predictor", "base")
    assert [row[:2] for row in rows] == [("zoë", "NA"), ("ann", "007"), ("zoë", "new"), ("zoë", "NA")]
    assert [row[2] for row in rows] == pytest.approx([2, 8, 6, 2])


def test_predict_looks_at_the_catalogues_pictures_and_reports_those_it_cannot():
    for name, colour in {"a": "red", "b": "blue", "c": "firebrick", "d": "navy"}.items():
        Image.new("RGB", (60, 40), colour).save(f"{name}.png")
    write("e.png", "not a picture")
    catalogue = write("catalogue.csv", "id,title,image", *(f"{n},Study {n},{n}.png" for n in "abcdef"))
    rows, err = predict(["ann,a,5", "ann,b,1"], ["ann,c", "ann,d", "ann,g"], "--catalogue", catalogue)
    assert rows[0][2] > rows[2][2] > rows[1][2]
    assert all(words in err for words in ("'e' goes without", "'f' goes without", "'g'", "switched off"))


def test_a_picture_is_studied_once_unless_it_changes(tiny_model):
    def studies_and_rows():
        with mock.patch.object(PictureEncoder, "encode", autospec=True, side_effect=PictureEncoder.encode) as encode:
            rows, _ = predict(["ann,a,5", "ann,b,1"], ["ann,c"], "--catalogue", catalogue)
        return encode.call_count, rows

    kept = Path(f"{tiny_model}-embeddings")
    shutil.rmtree(kept, ignore_errors=True)
    for name, colour in {"a": "red", "b": "blue", "c": "firebrick"}.items():
        Image.new("RGB", (60, 40), colour).save(f"{name}.png")
    catalogue = write("catalogue.csv", "id,image", *(f"{n},{n}.png" for n in "abc"))
    count, rows = studies_and_rows()
    assert count == 3 and studies_and_rows() == (0, rows)
    for file, length in zip(sorted(kept.iterdir()), cycle([0, 40, 500])):
        os.truncate(file, length)
    assert studies_and_rows() == (3, rows)
    Image.new("RGB", (60, 40), "navy").save("c.png")
    assert studies_and_rows()[0] == 1


def test_predict_writes_utf_8_in_any_locale(monkeypatch):
    monkeypatch.setattr("sys.stdout", terminal := io.TextIOWrapper(io.BytesIO(), "ascii"))
    ratings, pairs = write("r.csv", "user,item,rating", "Zoë,1,4"), write("p.csv", "user,item", "Zoë,1")
    call_command("predict", "--ratings", ratings, "--pairs", pairs, "--predictor", "base")
    terminal.flush()
    assert "Zoë,1,4" in terminal.buffer.getvalue().decode()


def test_predict_reads_the_catalogues_words():
    catalogue = write("catalogue.csv", "id,artist", "1,Claude Monet", "2,Jan Steen", "3,CLAUDE MONET", "4,Jan Steen")
    rows, _ = predict(["ann,1,5", "ann,2,1"], ["ann,3", "ann,4"], "--catalogue", catalogue)
    assert rows[0][2] > 3 > rows[1][2]


def test_predict_reads_the_catalogues_subjects():
    catalogue = write("catalogue.csv", "id,tags", "1,Boats|Night", "2,Dogs", "3,boats", "4,Dogs|Men")
    rows, _ = predict(["ann,1,5", "ann,2,1"], ["ann,3", "ann,4"], "--catalogue", catalogue)
    assert rows[0][2] > 3 > rows[1][2]


def test_predict_takes_a_catalogue_s_first_row_for_an_id_even_if_written_as_a_decimal():
    lines = "1.0,Monet", "2.0,Steen", "3.0,Monet", "4.0,Steen", "3.0,Steen"
    catalogue = write("catalogue.csv", "id,artist", *lines)
    rows, err = predict(["ann,1.0,5", "ann,2.0,1"], ["ann,3.0", "ann,4.0"], "--catalogue", catalogue)
    assert rows[0][1] == "3.0" and float(rows[0][2]) > float(rows[1][2])
    assert "row 6: Its id is also on row 4" in err


def test_predict_refuses_a_catalogue_of_other_items_and_ratings_off_the_scale():
    with pytest.raises(CommandError, match=r"No id in catalogue\.csv"):
        predict(["ann,1,5"], ["ann,2"], "--catalogue", write("catalogue.csv", "id,title", "x,Study"))
    with pytest.raises(CommandError, match="--scale"):
        predict(["ann,1,9"], ["ann,2"])


def test_an_identifier_is_not_written_as_a_formula():
    assert predict(["=ann,1,5"], ["=ann,2"])[0][0][0] == "'=ann"


@pytest.mark.slow
def test_predict_makes_no_museum(tmp_path):
    command = ["predict", "--ratings", camps_file(), "--pairs", write("pairs.csv", "user,item", "0,2")]
    environment = os.environ | {"ENFILADE_HOME": str(tmp_path / "home"), "DJANGO_SETTINGS_MODULE": "enfilade.settings"}
    manage = Path(__file__).parents[2] / "manage.py"
    done = subprocess.run([sys.executable, manage, *command], env=environment, capture_output=True, check=True)
    assert float(done.stdout.split(b",")[-1]) > 3.5
    assert not (tmp_path / "home").exists()


@pytest.mark.parametrize("name", ["corridors", "newcomers"])
def test_evaluate_writes_a_table_json_and_a_plot(name):
    out, _ = run("evaluate", name, "--ratings", camps_file(), "--repeats", "1")
    result = json.loads(Path(f"evaluation/{name}.json").read_text())
    cell, conclusion = result["tables"][0]["rows"][0]["cells"][0], next(iter(result.values()))
    assert out.splitlines()[2].startswith(f"**{conclusion['advice']}**") and "is the default" in out
    assert cell["text"] in out == Path(f"evaluation/{name}.md").read_text(encoding="utf-8")
    with Image.open(f"evaluation/{name}.png") as plot:
        assert np.asarray(plot).std() > 10


@pytest.mark.parametrize(
    ("options", "message"),
    [(["--repeats", "0"], "1 or more"), (["--keep", "5"], "newcomers"), (["--scale", "1", "9"], "--ratings")],
)
def test_evaluate_refuses_options_that_make_no_sense(options, message):
    with pytest.raises(CommandError, match=message):
        run("evaluate", "corridors", *options)


def test_an_empty_museum_has_too_little_data(db):
    with pytest.raises(CommandError, match="too little data"):
        run("evaluate", "newcomers")
    assert all("too little data" in experiment["message"] for experiment in evaluate_snapshot().values())


def test_the_museums_own_ratings_are_evaluated(two_schools, monkeypatch):
    red, blue = two_schools
    ratings = [
        f"v{n},{painting.ref},{5 if (painting in red) == (n % 2 == 0) else 2}"
        for n in range(10)
        for painting in red + blue
    ]
    run("import_ratings", write("ratings.csv", "user,item,rating", *ratings))
    results = json.loads(json.dumps(evaluate_snapshot(), allow_nan=False))
    assert [row["label"] for row in results["corridors"]["tables"][0]["rows"]] == ["random", "colour", "style"]
    assert results["newcomers"]["note"].startswith("240 ratings")
    monkeypatch.setattr("recommender.evaluation.MOST_PAINTINGS", 15)
    assert evaluate_snapshot()["newcomers"]["note"].startswith("150 ratings")
    RecommenderSettings(pk=1, predictor="random").save()
    conclusion = json.loads(out := run("evaluate", "corridors", "--repeats", "1", "--json")[0])["conclusion"]
    assert conclusion["in_use"] == "random" and "simulated" not in out
    Visitor.objects.update(simulated=True)
    Painting.objects.update(source=Source.objects.create(key=Source.SAMPLE, name="Sample"))
    assert "simulated visitors" in run("evaluate", "corridors", "--repeats", "1")[0]
