"""Filing in FHIR: a second export updates the first, and never another patient's result."""

import base64
import datetime
import json
from dataclasses import replace
from pathlib import Path
from urllib.parse import parse_qs, urlsplit

import pytest
from fhir.resources.R4B.bundle import Bundle

import cdt_core
from cdt_core.case import case_file
from cdt_core.case.case import Origin, Settings
from cdt_core.clock.visit import Visit
from cdt_core.pipeline import no_attempt
from cdt_core.records.fhir import filing_warning, observation
from cdt_core.records.fhir_bundle import bundle
from cdt_core.records.options import RecordOptions
from cdt_core.review import load
from tests.clocks import png
from tests.review.making import DAY, case_with, signing, typing
from tests.review.tab import StandInReader, Tab

FIXTURES = Path(__file__).parents[1] / "fixtures"
VISIT = Visit("A-17", DAY)
BLANK = no_attempt(Origin("pad"), Settings(), StandInReader("neural"), printed_circle=True)


def identifier(case):
    [only] = observation(case)["identifier"]
    return only["value"]


def pair():
    visits = VISIT, replace(VISIT, task="copy")
    return [case_with().rescored().with_visit(visit).signed(1, by="A. Nurse") for visit in visits]


def reopened(data):
    tab = Tab()
    tab.use(load.open_bytes, data, "a.cdt.json")
    return tab


def test_a_clock_keeps_its_identifier_through_a_mended_reference_and_is_then_amended():
    tab, filed = Tab().open([3]), []
    for step in (typing(reference="A-71", date=DAY), signing(), typing(reference="A-17"), signing()):
        tab.command(step)
        filed.append(observation(tab.case))
    assert [one["status"] for one in filed] == ["preliminary", "final", "preliminary", "amended"]
    assert {one["identifier"][0]["value"] for one in filed} == {identifier(tab.save()[0])}


@pytest.mark.parametrize("case", [case_with(), BLANK], ids=["drawn", "no attempt"])
def test_with_no_id_one_picture_is_told_apart_by_patient_date_and_task(case):
    changes = [{}, {"patient_reference": "B-2"}, {"date": datetime.date(2026, 3, 4)}, {"task": "copy"}]
    identifiers = [identifier(case.with_visit(replace(VISIT, **change))) for change in changes]
    assert len(set(identifiers)) == len(changes)
    signed = case.with_visit(replace(VISIT, notes="Tired")).signed(5, "Some likeness")
    assert identifier(case_file.load(case_file.dump(signed))[0]) == identifiers[0]


def test_two_drawings_of_one_patient_and_day_are_two_results():
    assert identifier(case_with().with_visit(VISIT)) != identifier(BLANK.with_visit(VISIT))


@pytest.mark.parametrize("visit", [Visit(), Visit("A-17"), Visit(date=DAY)])
def test_no_attempt_that_could_be_anyones_shares_no_identifier_and_says_so(visit):
    case = BLANK.with_visit(visit)
    assert identifier(case) != identifier(case) and "as a new result" in filing_warning(case)


@pytest.mark.parametrize("name", ["be662b4/corrected.cdt.json", "2c8831c/command_and_copy.cdt.json"])
def test_a_released_file_is_amended_under_the_identifier_with_which_it_was_filed(name):
    data = (FIXTURES / name).read_bytes()
    tab = reopened(data)
    tab.command(typing(reference="A-18"), signing())
    assert (identifier(tab.case), observation(tab.case)["status"]) == (identifier(case_file.load(data)[0]), "amended")


def test_a_file_with_no_reference_that_is_given_to_two_patients_is_two_results():
    tabs = {reference: reopened(case_file.dump(case_with())) for reference in ("A-17", "B-2")}
    for reference, tab in tabs.items():
        tab.command(typing(reference=reference))
    assert identifier(tabs["A-17"].case) != identifier(tabs["B-2"].case)


def test_the_bundle_is_a_valid_transaction_of_conditional_updates():
    made = bundle(pair(), RecordOptions(identifier_system="urn:oid:1.2.3"))
    assert Bundle.model_validate(made).type == "transaction"
    for entry in made["entry"]:
        resource, address = entry["resource"], urlsplit(entry["request"]["url"])
        [own] = resource["identifier"]
        assert (entry["request"]["method"], address.path) == ("PUT", resource["resourceType"])
        assert parse_qs(address.query) == {"identifier": [f"{own['system']}|{own['value']}"]}
        assert resource["subject"]["identifier"] == {"value": "A-17", "system": "urn:oid:1.2.3"}
    *clocks, document = made["entry"]
    assert [one["resource"]["category"][1]["coding"][0]["code"] for one in clocks] == ["command", "copy"]
    assert document["resource"]["context"]["related"] == [{"reference": one["fullUrl"]} for one in clocks]
    assert "loinc" not in json.dumps([one["resource"] for one in clocks]).lower()


def test_the_bundles_pdf_restores_the_visit():
    cases = pair()
    attachment = bundle(cases)["entry"][-1]["resource"]["content"][0]["attachment"]
    assert case_file.held_in(base64.b64decode(attachment["data"])) == case_file.dump(*cases)


def test_the_document_is_the_same_one_when_a_copy_is_added_and_is_final_only_if_both_clocks_are():
    command, copy = pair()
    visits = [command], [command, replace(copy, sign_off=None)], [copy, command], [command, copy.signed(1)]
    documents = [bundle(cases)["entry"][-1] for cases in visits]
    assert [one["resource"]["docStatus"] for one in documents] == ["final", "preliminary", "final", "amended"]
    assert len({one["request"]["url"] for one in documents}) == 1


def test_an_edited_id_cannot_match_other_results():
    url = bundle([replace(case_with(), id="a,b&c")])["entry"][0]["request"]["url"]
    assert parse_qs(urlsplit(url).query) == {"identifier": ["urn:cdt-dashboard:clock|a\\,b&c"]}


def test_two_patients_or_one_clock_twice_make_no_bundle():
    command, copy = pair()
    with pytest.raises(cdt_core.InputError, match="different patient references"):
        bundle([command, copy.with_visit(replace(copy.visit, patient_reference="B-2"))])
    with pytest.raises(cdt_core.InputError, match="the same clock"):
        bundle([replace(command, id="1"), replace(copy, id="1")])


def test_the_command_writes_the_same_updates_each_time(cdt, tmp_path, monkeypatch):
    def updates(name):
        assert cdt("report", "a.png", "--copy-file", "b.png", "--patient", "A-17", "--out", name)[0] == 0
        return [entry.request.url for entry in Bundle.model_validate_json(Path(name).read_bytes()).entry]

    monkeypatch.chdir(tmp_path)
    Path("a.png").write_bytes(png("omitted"))
    Path("b.png").write_bytes(png())
    first = updates("1.fhir-bundle.json")
    assert updates("2.fhir-bundle.json") == first and len(set(first)) == 3
