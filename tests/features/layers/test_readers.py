import io
import sqlite3
import zipfile
from datetime import date

import numpy as np
import openpyxl
import pyogrio.raw
import pytest
import shapely

from app.contracts.errors import Refusal
from app.features.layers import exports
from app.features.layers.readers import collector, read_layer
from tests.support.layers import box, collection, feature, zones

CLEAN = "name,lat,lon,litres,checked\nСевер,55.5,49.25,1200.5,2030-03-14\n007,-33.75,-70.5,300,\n"
RUSSIAN = (
    "Склады на март\r\n\r\nname;Широта, град.;Долгота (в. д.);litres;checked\r\n"
    "Север;55,5;49,25;1 200,5;14.03.2030\r\n;;;;\r\n007;-33,75;-70,5;300;\r\n"
)
MINUTES = (
    "name\tLatitude\tLongitude\tlitres\tchecked\n"
    'Север\t55°30′N\t49°15′00″E\t"1,200.5"\t2030-03-14\n007\tS33 45\tW070 30\t300\tN/A\n'
)
ONE_COLUMN = 'name,Координаты,litres,checked\nСевер,"55.5, 49.25",1200.5,2030-03-14\n007,"33,75 ю.ш. 70,5 з.д.",300,\n'


def workbook():
    book, file = openpyxl.Workbook(), io.BytesIO()
    rows = [
        ["Depots"],
        [],
        ["name", "lat", "lon", "litres", "checked"],
        ["Север", 55.5, "49,25", 1200.5, date(2030, 3, 14)],
    ]
    for row in [*rows, ["007", -33.75, -70.5, "300"]]:
        book.active.append(row)
    book.save(file)
    return file.getvalue()


def zipped(files):
    output = io.BytesIO()
    with zipfile.ZipFile(output, "w") as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return output.getvalue()


def described(data):
    content = read_layer(data)
    return [(content.names[row], shape.wkt, content.properties(row)) for row, shape in enumerate(content.geometries)]


def faults(data):
    with pytest.raises(Refusal) as caught:
        read_layer(data.encode() if isinstance(data, str) else data)
    assert all(problem.message_ru for problem in caught.value.problems)
    return [problem.message for problem in caught.value.problems]


@pytest.mark.parametrize(
    "data",
    [
        *(CLEAN.encode(encoding) for encoding in ("utf-8", "utf-8-sig", "utf-16")),
        RUSSIAN.encode("cp1251"),
        MINUTES.encode(),
        ONE_COLUMN.encode(),
        workbook(),
        exports.table(read_layer(CLEAN.encode()).pack()),
        exports.geojson(read_layer(CLEAN.encode()).pack()),
    ],
    ids=["utf-8", "bom", "utf-16", "russian", "minutes", "one column", "xlsx", "our csv", "our geojson"],
)
def test_a_table_gives_the_same_layer_however_it_is_saved(data):
    assert described(data) == [
        ("Север", "POINT (49.25 55.5)", {"name": "Север", "litres": 1200.5, "checked": "2030-03-14"}),
        ("007", "POINT (-70.5 -33.75)", {"name": "007", "litres": 300, "checked": None}),
    ]


KML = """<?xml version="1.0" encoding="windows-1251"?><kml xmlns="http://earth.google.com/kml/2.1"><Folder>
<Placemark><name>Зона</name><ExtendedData><Data name="top"><value>3000</value></Data></ExtendedData><Polygon>
<outerBoundaryIs><LinearRing><coordinates>0,0,5 4,0,5 4, 4, 5 0,0,5</coordinates></LinearRing></outerBoundaryIs>
<innerBoundaryIs><LinearRing><coordinates>2,1 3,1 3,2 2,1</coordinates></LinearRing></innerBoundaryIs>
</Polygon></Placemark></Folder></kml>""".encode("cp1251")
GPX = b"""<gpx xmlns="http://www.topografix.com/GPX/1/1" version="1.1"><wpt lat="55" lon="49"><name>A</name></wpt>
<trk><name>B</name><trkseg><trkpt lat="1" lon="179"/><trkpt lat="3" lon="-179"/></trkseg></trk></gpx>"""


@pytest.mark.parametrize(
    ("written", "read"),
    [
        (["14/03/2030", "02/04/2030"], ["2030-03-14", "2030-04-02"]),
        (["3/14/30", "4/2/2030 1:30 PM"], ["2030-03-14", "2030-04-02 13:30"]),
        (["14 Mar 2030", "2 апреля 2030 г.", "2030/05/23"], ["2030-03-14", "2030-04-02", "2030-05-23"]),
        (["01/02/2030", "1.2.10", "31.02.2030", "12 Main 34"], ["01/02/2030", "1.2.10", "31.02.2030", "12 Main 34"]),
    ],
)
def test_dates_are_read_by_their_column_and_never_guessed(written, read):
    table = "name,lat,lon,checked\n" + "".join(f"A,1,2,{text}\n" for text in written)
    assert read_layer(table.encode()).columns["checked"] == read


def test_scientific_coordinates_and_decomposed_letters():
    assert described("name;lat;lon\nИ\u0306ошкар-Ола;5,66E+01;-1.5E-01\n".encode()) == [
        ("Йошкар-Ола", "POINT (-0.15 56.6)", {"name": "Йошкар-Ола"})
    ]


def test_kml_kmz_and_gpx():
    zone = ("Зона", "POLYGON ((0 0, 4 0, 4 4, 0 0), (2 1, 3 1, 3 2, 2 1))", {"name": "Зона", "top": 3000})
    assert described(KML) == described(zipped({"doc.kml": KML})) == [zone]
    assert described(exports.table(read_layer(KML).pack())) == [zone]
    assert [wkt for _, wkt, _ in described(GPX)] == [
        "POINT (49 55)",
        "MULTILINESTRING ((179 1, 180 2), (-180 2, -179 3))",
    ]


def written(path, crs):
    """One point, 500 km east in UTM zone 39, which is longitude 51 exactly."""
    outlines = np.array([shapely.Point(500_000, 0).wkb], dtype=object)
    fields = [np.array(["Склад"], dtype=object), np.array([800])]
    pyogrio.raw.write(path, outlines, fields, ["name", "litres"], geometry_type="Point", crs=crs)
    return {file.name: file.read_bytes() for file in path.parent.glob(f"{path.stem}.*")}


def test_shapefiles_and_geopackages_are_reprojected(tmp_path):
    expected = [("Склад", "POINT (51 0)", {"name": "Склад", "litres": 800})]
    shapefile = written(tmp_path / "a.shp", "EPSG:32639")
    assert described(zipped({f"../folder/{name.upper()}": data for name, data in shapefile.items()})) == expected
    assert described(written(tmp_path / "b.gpkg", "EPSG:32639")["b.gpkg"]) == expected
    del shapefile["a.prj"]
    assert "names no CRS" in faults(zipped(shapefile))[0]
    with pytest.warns(UserWarning, match="crs"):
        assert "names no CRS" in faults(written(tmp_path / "c.gpkg", None)["c.gpkg"])[0]


def test_no_file_makes_the_server_read_another(tmp_path):
    other = tmp_path / "other.csv"
    other.write_text(CLEAN)
    pointer = f"<OGRVRTDataSource><OGRVRTLayer name='other'><SrcDataSource>{other}</SrcDataSource></OGRVRTLayer>"
    pointer += "</OGRVRTDataSource>"
    shapefile = written(tmp_path / "a.shp", "EPSG:32639")
    written(tmp_path / "b.gpkg", "EPSG:32639")
    with sqlite3.connect(tmp_path / "b.gpkg") as database:
        database.execute("CREATE VIEW computed AS SELECT 1")
    database.close()
    for data, words in [
        (pointer, "This is not GeoJSON"),
        (zipped(shapefile | {"a.shp": pointer}), "not valid Shapefile"),
        (zipped(shapefile | {"a.prj": f"+proj=longlat +nadgrids={other}"}), "refers to another file"),
        ((tmp_path / "b.gpkg").read_bytes(), "is a view"),
        (f'<!DOCTYPE kml [<!ENTITY x SYSTEM "{other.as_uri()}">]><kml>&x;</kml>', "not valid GPX/KML"),
        (f"<kml><NetworkLink><Link><href>{other}</href></Link></NetworkLink></kml>", "never fetched"),
    ]:
        assert words in faults(data)[0]


def test_each_feature_at_fault_is_named():
    found = faults(
        collection(
            feature("Fine", "Point", [49, 55]),
            feature("Sydney", "Point", [-33.9, 151.2]),
            feature("Metres", "Point", [500000, 6100000]),
            feature("Bow tie", "Polygon", [[[0, 0], [2, 2], [2, 0], [0, 2], [0, 0]]]),
            feature("Short", "LineString", [[1, 1]]),
            feature("Stray hole", "Polygon", [box(0, 0, 1, 1), box(5, 5, 6, 6)]),
            {"type": "Feature", "properties": {"name": "Nowhere"}, "geometry": None},
        )
    )
    assert [message.partition(":")[0] for message in found] == [
        f"Feature {number} (“{name}”)"
        for number, name in enumerate(["Sydney", "Metres", "Bow tie", "Short", "Stray hole", "Nowhere"], 2)
    ]
    causes = ["swapped", "projected", "itself near 1.00000, 1.00000", "broken", "hole", "no coordinates"]
    assert [cause for cause, message in zip(causes, found, strict=True) if cause not in message] == []


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("name,lat,lon\nA,49°E,55°N\n", "Row 2 (“A”): “49°E” is in the wrong column"),
        ("name,lat,lon\n\nA,55,5,49,2\n", "Row 3 (“A”): “49” is in a column with no heading"),
        ("name,lat,lon\nA,north,49\n", "“north” is not a coordinate"),
        ('name;lat;lon;litres\nA;55°30′;49°;"1,200"\n', "may be thousands or a fraction"),
        ('lat,lon,name\n1,2,"A\n3,4,B\n5,6,C\n', "opens a quotation mark"),
        ("name,litres\nA,5\n", "No columns of coordinates"),
        ("name,lat,lon\n", "no points"),
        ('{"type": "FeatureCollection", "crs": {"properties": {"name": "EPSG:3857"}}, "features": []}', "EPSG:3857"),
        ('{"type": "Point", "coordinates": [NaN, 1]}', "broken"),
        ("[" * 100_000, "not valid GeoJSON"),
    ],
    ids=lambda value: value[:20],
)
def test_a_bad_file_is_refused_with_its_cause(text, words):
    assert words in faults(text)[0]


def test_a_layer_past_the_limit_is_refused_before_it_is_read(monkeypatch):
    monkeypatch.setattr(collector, "MAX_FEATURES", 2)
    assert "at most 2 features" in faults(zones(A=[], B=[], C=[])[:-5])[0]


def test_a_repeated_name_never_stands_for_one_of_them():
    names = ["Well", "well", "Well #1", ""]
    assert read_layer(collection(*(feature(name, "Point", [0, 0]) for name in names))).labels == [
        "Well #2",
        "well #3",
        "Well #1",
        "#4",
    ]


def test_a_value_stays_text_in_a_spreadsheet():
    assert b"'=1+1" in exports.table(read_layer(collection(feature("=1+1", "Point", [0, 0]))).pack())
