"""Synthea's own output, as CSV and as FHIR."""

import csv
import gzip
import json
import unittest
from collections import Counter

import dltl
from sources import ROOT, SHARED, SourceTest, column, console, needs_shared, outcomes, traces
from workbook_files import zipped

FOLDER = SHARED / "logs" / "synthea-csv"
BUNDLE = SHARED / "logs" / "synthea-fhir.json.gz"
SPARQL = ["--propositions", ROOT / "examples/synthea/propositions.rq"]
TABLES = {
    "patients.csv": "Id,BIRTHDATE,SSN,FIRST,GENDER,RACE\np,2000-03-02,999-1,Ann1,F,white\n",
    "encounters.csv": "Id,START,PATIENT,ENCOUNTERCLASS,CODE,DESCRIPTION,"
    "REASONCODE,REASONDESCRIPTION\n"
    "e2,2020-03-02T15:00:00Z,p,emergency,12,Visit,77,Flu\n"
    "e1,2020-03-01T02:00:00Z,p,ambulatory,12,Visit,,\n",
    "conditions.csv": "START,PATIENT,ENCOUNTER,CODE,DESCRIPTION\n2020-02-29,p,e1,77,Flu\n",
    "immunizations.csv": "DATE,PATIENT,ENCOUNTER,CODE,DESCRIPTION\n"
    "2020-03-01T02:00:00Z,p,e1,03,MMR\n",
    "observations.csv": "DATE,PATIENT,ENCOUNTER,CODE,DESCRIPTION,VALUE,UNITS,TYPE\n"
    "2020-03-02T15:10:00Z,p,e2,8480-6,Systolic,121.5,mm[Hg],numeric\n"
    "2020-03-02T15:20:00Z,p,e2,56799-0,Address,1 Elm Row,,text\n",
    "allergies.csv": "START,PATIENT,ENCOUNTER,CODE,DESCRIPTION\n",
}


def concept(system, code, display):
    return {"coding": [{"system": f"http://{system}", "code": code, "display": display}]}


def bundle(patient="p"):
    """The same patient as in the tables."""
    race = {"url": "x/us-core-race", "extension": [{"valueCoding": {"code": "2106-3"}}]}
    visit = {"resourceType": "Encounter", "type": [concept("snomed.info/sct", "12", "Visit")]}
    at = [{"encounter": {"reference": f"Encounter/{patient}{n}"}} for n in range(3)]
    resources = [
        {
            "resourceType": "Patient",
            "id": patient,
            "birthDate": "2000-03-02",
            "gender": "female",
            "extension": [race],
            "name": [{"given": ["Ann1"]}],
        },
        visit
        | {
            "id": f"{patient}2",
            "class": {"code": "EMER"},
            "period": {"start": "2020-03-02T15:00:00Z"},
            "reasonReference": [{"reference": "Condition/c"}],
        },
        visit
        | {
            "id": f"{patient}1",
            "class": {"code": "AMB"},
            "period": {"start": "2020-03-01T02:00:00Z"},
        },
        at[1]
        | {
            "resourceType": "Condition",
            "id": "c",
            "onsetDateTime": "2020-02-29",
            "code": concept("snomed.info/sct", "77", "Flu"),
        },
        at[1]
        | {
            "resourceType": "Immunization",
            "occurrenceDateTime": "2020-03-01T02:00:00Z",
            "vaccineCode": concept("hl7.org/fhir/sid/cvx", "03", "MMR"),
        },
        at[2]
        | {
            "resourceType": "Observation",
            "effectiveDateTime": "2020-03-02T15:10:00Z",
            "component": [
                {
                    "code": concept("loinc.org", "8480-6", "Systolic"),
                    "valueQuantity": {"value": 121.5, "unit": "mm[Hg]"},
                }
            ],
        },
        at[2]
        | {
            "resourceType": "Observation",
            "effectiveDateTime": "2020-03-02T15:20:00Z",
            "code": concept("loinc.org", "56799-0", "Address"),
            "valueString": "1 Elm Row",
        },
        at[2] | {"resourceType": "Procedure", "status": "not-done"},
    ]
    subject = {"subject": {"reference": f"urn:uuid:{patient}"}}
    return json.dumps(
        {"resourceType": "Bundle", "entry": [{"resource": it | subject} for it in resources]}
    )


class Made(SourceTest):
    def tables(self, **changed):
        for name, content in (TABLES | {f"{it}.csv": text for it, text in changed.items()}).items():
            self.write(name, content)
        return self.folder

    def test_each_form_gives_the_same_log(self):
        archive = self.write(
            "all.zip", zipped({f"csv/{name}": text for name, text in TABLES.items()})
        )
        folder = self.tables()
        for source in [
            folder,
            [folder / name for name in TABLES],
            archive,
            self.write("p.json", bundle()),
        ]:
            with self.subTest(source):
                log = dltl.Log.load(source)
                self.assertEqual(
                    column(log, "Description"),
                    ["Visit", "Flu", "MMR", "Visit", "Systolic", "Address"],
                )
                self.assertEqual(column(log, "Code"), ["12", "77", "03", "12", "8480-6", "56799-0"])
                self.assertEqual(
                    column(log, "System")[1:5], ["SNOMED CT", "CVX", "SNOMED CT", "LOINC"]
                )
                self.assertEqual(column(log, "Age"), [19, 19, 19, 20, 20, 20])
                self.assertEqual(
                    column(log, "Class")[2:5], ["ambulatory", "emergency", "emergency"]
                )
                self.assertEqual(column(log, "Time")[0], column(log, "Time")[1])
                for name, value in {
                    "Value": 121.5,
                    "Unit": "mm[Hg]",
                    "case:Race": "white",
                    "case:Gender": "F",
                }.items():
                    self.assertEqual(column(log, name)[4], value)
                self.assertEqual(
                    (column(log, "Reason")[3], column(log, "ReasonCode")[3]), ("Flu", "77")
                )
                self.assertNotRegex(str(log.traces), "Ann1|999-1|Elm")

    def test_only_an_encounter_is_known_to_come_first_among_ties(self):
        folder = self.tables()
        self.assertEqual(
            outcomes(folder, 'every "Condition" is preceded by "Encounter"'), {"passed": 1}
        )
        self.assertEqual(outcomes(folder, 'every "Flu" is preceded by "MMR"'), {"unknown": 1})
        self.assertEqual(outcomes(folder, 'every "Encounter" is preceded by "Flu"'), {"failed": 1})

    def test_a_missing_reason_is_unknown_for_any_description(self):
        other = "e3,2020-04-01T02:00:00Z,p,ambulatory,13,Check  up,,\n"
        folder = self.tables(encounters=TABLES["encounters.csv"] + other)
        self.assertEqual(outcomes(folder, 'every "Check up" has Reason != "Cold"'), {"unknown": 1})
        self.assertEqual(outcomes(folder, 'every "Encounter" has Reason != "Cold"'), {"unknown": 1})

    def test_a_later_diagnosis_stays_on_its_day(self):
        folder = self.tables(conditions=TABLES["conditions.csv"].replace("02-29", "03-06"))
        self.assertEqual(outcomes(folder, 'every "MMR" is preceded by "Flu"'), {"failed": 1})

    def test_an_encounter_is_not_the_condition_that_it_is_named_after(self):
        folder = self.tables(
            encounters=TABLES["encounters.csv"].replace("12,Visit,77", "12,Flu,77")
        )
        self.assertEqual(
            column(dltl.Log.load(folder), "Description")[1:4], ["Flu", "MMR", "Encounter for Flu"]
        )

    def test_graphs_have_codes_encounters_and_reasons(self):
        queries = self.write(
            "q.rq",
            "PREFIX o: <http://example.org/ontology/> PREFIX s: <http://snomed.info/id/>\n"
            "DEFINE high(EVENT $e) ASK { GRAPH $e { ?s o:hasValue ?v; o:hasUnit 'mm[Hg]'; "
            "o:clinicalCode <http://loinc.org/rdf/8480-6> FILTER(?v > 121) } }\n"
            "DEFINE for_illness(EVENT $e) ASK { GRAPH $e { ?s o:reason ?r . ?r "
            "rdfs:subClassOf* s:1 } }\n"
            "DEFINE together(EVENT $a, EVENT $b) ASK { GRAPH $a { ?x o:encounter ?e } "
            "GRAPH $b { ?y o:encounter ?e } }\n",
        )
        ontology = self.write(
            "o.ttl",
            "<http://snomed.info/id/77> <http://www.w3.org/2000/01/rdf-schema#subClassOf> "
            "<http://snomed.info/id/1> .",
        )
        flags = ["--propositions", queries, "--ontology", ontology]
        for formula in [
            'G x.("(x)PROP.high(x)" <-> Systolic)',
            'G x.("(x)PROP.for_illness(x)" <-> X Systolic)',
            'x.(G y.("(x,y)PROP.together(x, y)" <-> F MMR))',
        ]:
            self.assertEqual(outcomes(self.tables(), formula, *flags), {"passed": 1}, formula)

    def test_a_folder_of_bundles(self):
        (self.folder / "fhir").mkdir()
        for name in "pq":
            self.write(f"fhir/{name}.json", bundle(name))
        self.write("fhir/hospitals.json", '{"resourceType": "Bundle", "entry": []}')
        log = dltl.Log.load(self.folder)
        self.assertEqual(list(traces(log)), ["p", "q"])
        self.assert_reports(log, "left out 2 events marked as not done")
        self.write("fhir/r.json", bundle("q"))
        with self.refused("r.json: the patient 'q' is given twice"):
            dltl.Log.load(self.folder)
        self.write("fhir/r.json", bundle("r")[:-30])
        with self.refused("r.json, line 1: .*not valid JSON"):
            dltl.Log.load(self.folder)

    def test_faults_are_named(self):
        with self.refused("holds neither Synthea's"):
            dltl.Log.load(self.folder)
        self.assert_reports(
            dltl.Log.load(self.tables()), "no file of 'procedures', 'medications' and 'careplans'"
        )
        for text, message in [
            ("2/29/2020,p,e1,77,Flu", "conditions.csv, line 2: '2/29/2020' is not a date"),
            (",p,e1,77,Flu", "has no date"),
            ("2020-02-29,p", "line 2"),
        ]:
            with self.refused(message):
                dltl.Log.load(
                    self.tables(conditions=f"START,PATIENT,ENCOUNTER,CODE,DESCRIPTION\n{text}\n")
                )
        with self.refused("has no column ENCOUNTER"):
            dltl.Log.load(self.tables(conditions="START,PATIENT\n2020-01-01,p\n"))

    def test_no_export_replaces_one_of_its_tables(self):
        done = console(
            "--log-file", self.tables(), "--formula", f"_EXPORT {self.folder}/conditions.csv"
        )
        self.assertIn("Error", done.stderr)
        self.assertEqual((self.folder / "conditions.csv").read_text(), TABLES["conditions.csv"])


@needs_shared
class Published(SourceTest):
    def test_the_csv_export(self):
        log = dltl.Log.load(FOLDER)
        self.assertEqual((log.n_traces, log.n_events), (27, 3062))
        self.assertEqual(
            outcomes(FOLDER, 'every "Condition" is preceded by "Encounter"'),
            {"passed": 24, "not_applicable": 3},
        )
        for formula in ["F Prediabetes", 'F x.("(x)PROP.has_code(x, 15777000)")']:
            self.assertEqual(outcomes(FOLDER, formula, *SPARQL), {"passed": 5, "failed": 22})
        held = {value for trace in log.traces.values() for event in trace for value in event[2:]}
        with (FOLDER / "patients.csv").open() as file:
            for row in csv.DictReader(file):
                self.assertFalse(
                    held
                    & {row[it] for it in ["SSN", "FIRST", "LAST", "ADDRESS", "CITY", "PASSPORT"]}
                )

    def test_the_bundle(self):
        resources = [
            it["resource"] for it in json.loads(gzip.decompress(BUNDLE.read_bytes()))["entry"]
        ]
        parts = sum(
            len(it.get("component", [0])) for it in resources if it["resourceType"] == "Observation"
        )
        self.assertEqual(
            Counter(column(dltl.Log.load(BUNDLE), "Kind")),
            {
                "Encounter": 21,
                "Condition": 10,
                "Observation": parts,
                "Procedure": 13,
                "Immunization": 13,
                "Care plan": 2,
                "Medication": 1,
            },
        )


if __name__ == "__main__":
    unittest.main()
