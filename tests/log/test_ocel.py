"""Object-centric logs: their forms, their attributes, and the events that cases share."""

import csv
import os
import random
import unittest
from itertools import product

import dltl
from ocel_files import ALWAYS, FORMS, write_json, write_xml
from sources import SHARED, SourceTest, column, console, needs_shared, outcomes, results, traces


def day(number):
    return f"2024-01-{number:02}T12:00:00Z"


OBJECTS = [
    ("o1", "Order", [("price", 100, ALWAYS), ("price", 90, day(3))], ["i1", "i2"]),
    ("o2", "Order", [("price", 7, ALWAYS)], ["I1"]),
    ("i1", "Item", [("weight", 1.5, ALWAYS)], []),
    ("i2", "Item", [("weight", 2, ALWAYS), ("weight", 4, day(9))], []),
    ("I1", "Item", [("weight", 8, day(3))], []),
    ("i4", "Item", [], []),
]
EVENTS = [
    ("e1", "Place", day(1), {}, ["o1", "i1", "i2", "i2"]),
    ("e2", "Place", day(2), {}, ["o2", "I1", "nothing"]),
    ("e3", "Pay", day(3), {"Amount": 90}, ["o1", "i1", "i2"]),
    ("e4", "Pack", day(4), {}, ["o1", "o2", "i1", "I1"]),
]


class Forms(SourceTest):
    def test_attributes_are_as_of_each_event(self):
        for name, write in list(FORMS.items())[:3]:
            with self.subTest(name):
                log = dltl.Log.load(write(self.folder / name, EVENTS, OBJECTS), object_type="item")
                self.assertEqual(
                    traces(log),
                    {
                        "I1": ["Place", "Pack"],
                        "i1": ["Place", "Pay", "Pack"],
                        "i2": ["Place", "Pay"],
                    },
                )
                self.assertEqual(column(log, "weight"), [None, 8, 1.5, 1.5, 1.5, 2, 2])
                self.assertEqual(column(log, "Order"), ["o2"] * 2 + ["o1"] * 5)
                self.assertEqual(column(log, "price"), [7, 7, 100, 90, 90, 100, 90])
                self.assertEqual(column(log, "Order:count"), [1, 2, 1, 1, 2, 1, 1])
                self.assert_reports(log, "left out 1 object of the type 'Item' with no event")
                self.assert_reports(log, "left out 1 object that the log names, but does not have")

    def test_an_activity_of_other_objects_is_refused(self):
        events = [*EVENTS, ("e5", "Deliver", day(5), {}, ["i1"])]
        path = write_json(self.folder / "log", events, OBJECTS)
        for rule in ['no "Deliver" is preceded by "Pay"', "G !Deliver"]:
            with self.assertRaisesRegex(AssertionError, "name no 'Order', but only 'Item'"):
                results(path, [rule], "--object-type", "Order")

    def test_faults_are_named(self):
        path = self.folder / "log"
        with self.refused('object_type=: "Item", "Order"'):
            dltl.Log.load(write_json(path, EVENTS, OBJECTS))
        for events, objects, message in [
            ([*EVENTS, EVENTS[0]], OBJECTS, "line 13: two events have the id 'e1'"),
            ([("e", "Pay", "soon", {}, [])], OBJECTS, "'e' has the time 'soon'"),
            (EVENTS, [*OBJECTS, ("o1", "Item", [], [])], "objects of two types"),
            ([], OBJECTS, "the log is empty"),
        ]:
            with self.refused(message):
                dltl.Log.load(write_xml(path, events, objects), object_type="Item")
        for write in [write_json, write_xml]:
            whole = write(path, EVENTS, OBJECTS).read_text()
            with self.refused("not valid JSON|malformed"):
                self.load(whole[:-9], "cut", object_type="Item")

    @needs_shared
    def test_counts_are_those_of_pm4py(self):
        for path in (SHARED / "logs" / "ocel").iterdir():
            for kind, counts in {
                "Invoice": (3, 9),
                "Payment": (3, 3),
                "Purchase Order": (2, 5),
                "Purchase Requisition": (1, 3),
            }.items():
                log = dltl.Log.load(path, object_type=kind)
                self.assertEqual((log.n_traces, log.n_events), counts)
            log = dltl.Log.load(path, object_type="Invoice")
            self.assertEqual(column(log, "is_blocked")[4:], ["No", "No", "Yes", "No", "No"])


def random_orders(generator):
    """Each event is of one order, and of some of its items."""
    objects, events = [], []
    for order in range(25):
        items = [f"i{order}-{n}" for n in range(generator.randint(1, 4))]
        objects += [
            (f"o{order}", "Order", [], items),
            *((it, "Item", [("cost", generator.randint(1, 5), ALWAYS)], []) for it in items),
        ]
        for number in range(1, generator.randint(2, 8)):
            some = generator.sample(items, generator.randint(1, len(items)))
            events += [
                (
                    f"e{order}-{number}",
                    generator.choice("ABC"),
                    day(number),
                    {"Amount": generator.randint(1, 5)},
                    [f"o{order}", *some],
                )
            ]
    return events, objects


def has_own(group, at):
    waiting = []
    for place, event in enumerate(group):
        waiting = waiting + [place] if event[1] == "A" else waiting[event[1] == "B" :]
    return at not in waiting


def of(activity, events):
    return [it for it in events if it[1] == activity]


# Whether a trigger A passes, from the events of its order, its place there, and the items' costs.
RULES = {
    'no "A" is followed by "A"': lambda group, at, _: not of("A", group[at + 1 :]),
    'every "A" is directly followed by "B"': lambda group, at, _: of("B", group[at + 1 : at + 2]),
    'every "A" is preceded by "B" with Amount > Amount of the trigger': lambda group, at, _: any(
        it[3]["Amount"] > group[at][3]["Amount"] for it in of("B", group[:at])
    ),
    'every "A" is followed by its own "B"': lambda group, at, _: has_own(group, at),
    'every "A" has number of "B" <= 1': lambda group, at, _: len(of("B", group)) <= 1,
    'every "A" has total Amount of "A" so far <= 5': lambda group, at, _: sum(
        it[3]["Amount"] for it in of("A", group[: at + 1])
    )
    <= 5,
    'every "A" has total cost of "B" <= 6': lambda group, at, costs: sum(
        costs[id] for id in {id for it in of("B", group) for id in it[4][1:]}
    )
    <= 6,
}


class SharedEvents(SourceTest):
    def test_across_cases_they_count_once(self):
        rules = [f"for each Order, {rule}" for rule in RULES]
        for seed in range(int(os.environ.get("DLTL_SEEDS", len(FORMS)))):
            events, objects = random_orders(random.Random(seed))
            costs = {it[0]: it[2][0][1] for it in objects if it[2]}
            name, write = list(FORMS.items())[seed % len(FORMS)]
            log = write(self.folder / name, events, objects)
            expected = []
            for passes in RULES.values():
                groups = [[it for it in events if it[4][0] == order[0]] for order in objects]
                expected += [
                    [
                        event
                        for group in groups
                        for at, event in enumerate(group)
                        if event[1] == "A" and not passes(group, at, costs)
                    ]
                ]
            for engine in ["fast", "naive"]:
                found = results(log, rules, "--object-type=Item", "--engine", engine)
                for rule, failing, result in zip(rules, expected, found, strict=True):
                    self.assertEqual(
                        result["outcomes"]["failed"],
                        len({id for it in failing for id in it[4][1:]}),
                        (seed, engine, rule),
                    )
            findings = self.folder / f"findings{seed}.csv"
            done = console(
                "--log-file",
                log,
                "--object-type=Item",
                "--amount=Amount",
                "--formula",
                rules[0],
                "--findings",
                findings,
                "--summary-by=rule",
            )
            with findings.open(encoding="utf-8-sig") as file:
                self.assertEqual(
                    len(list(csv.DictReader(file))), sum(len(it[4]) - 1 for it in expected[0])
                )
            self.assertIn(
                f"{sum(it[3]['Amount'] for it in expected[0])}.00", done.stdout + done.stderr
            )

    def test_an_object_counts_once_unless_its_value_changed(self):
        log = write_json(self.folder / "log.json", EVENTS, OBJECTS)
        for engine in ["fast", "naive"]:
            flags = ["--object-type=Item", "--engine", engine]
            self.assertEqual(
                outcomes(log, 'for each Order, every "Pay" has total price of "Pay" = 90', *flags),
                {"passed": 2, "not_applicable": 1},
            )
            self.assertEqual(
                outcomes(log, "every case has total price = 7", *flags), {"passed": 1, "unknown": 2}
            )

    def test_so_far_takes_all_copies_of_the_trigger(self):
        log = write_json(self.folder / "log.json", EVENTS[:3], OBJECTS)
        for engine, extent in product(["fast", "naive"], ["so far", "in the last 2 days"]):
            rule = f'for each Order, every "Pay" has total weight of "Pay" {extent} = 3.5'
            self.assertEqual(
                outcomes(log, rule, "--object-type=Item", "--engine", engine),
                {"passed": 2, "not_applicable": 1},
            )

    def test_several_objects_make_their_attributes_unknown(self):
        events = [
            ("e1", "Pick", day(1), {}, ["o1", "i1"]),
            ("e2", "Ship", day(2), {}, ["o1", "i1", "i2"]),
        ]
        for related in [[], ["i1"], ["i1", "i2"]]:
            log = write_json(
                self.folder / "log.json", events, [("o1", "Order", [], related), *OBJECTS[2:4]]
            )
            for rule in [
                "every case has total weight <= 3",
                'no "Ship" has weight > 1.7',
                "every case has number of different Item <= 1",
            ]:
                self.assertEqual(outcomes(log, rule, "--object-type=Order"), {"unknown": 1})

    def test_an_object_has_no_say_in_an_event_s_roles(self):
        changes = [
            ("lifecycle", "start", ALWAYS),
            ("lifecycle", "complete", day(2)),
            ("user", "u", ALWAYS),
        ]
        events = [(f"e{n}", "Pay", day(n), {}, ["o"]) for n in [1, 3]]
        for name in ["lifecycle", "status"]:
            order = ("o", "Order", [(name, *it[1:]) for it in changes[:2]] + changes[2:], [])
            log = write_json(self.folder / "log.json", events, [order])
            self.assertEqual(outcomes(log, 'every case has "Pay" at most 1 time'), {"failed": 1})
            with self.assertRaisesRegex(AssertionError, "no resource"):
                results(log, ['no "Pay" is followed by "Pay" with the same resource'])

    def test_events_of_other_objects_show_that_time_has_passed(self):
        log = write_json(
            self.folder / "log.json", [*EVENTS, ("e9", "Scan", day(20), {}, ["i1"])], OBJECTS
        )
        rule = 'every "Place" is followed by "Pay" within 10 days'
        self.assertEqual(outcomes(log, rule, "--object-type=Order"), {"passed": 1, "failed": 1})

    def test_groups_that_would_lack_events_are_refused(self):
        log = write_json(
            self.folder / "log.json", [*EVENTS[:3], ("e9", "Pay", day(5), {}, ["o2"])], OBJECTS
        )
        with self.assertRaisesRegex(AssertionError, "'Pay' events name a 'Order' but no 'Item'"):
            results(
                log, ['for each Order, every "Place" is followed by "Pay"'], "--object-type=Item"
            )
        rule = 'for each Order, no "Place" is followed by "Place"'
        self.assertEqual(outcomes(log, rule, "--object-type=Item"), {"passed": 3})

    def test_copies_in_a_flattened_log_have_one_id_and_one_time(self):
        log = self.write(
            "flat.csv",
            "case,activity,timestamp,ocel:eid,Vendor,Amount,weight\n"
            "a,Pay,2024-01-01,e1,v,100,1\nb,Pay,2024-01-01,e1,v,100,2\nc,Pay,2024-02-01,e1,v,70,3\n",
        )
        rule = 'for each Vendor, every "Pay" has total {} of "Pay" = 170'
        self.assertEqual(outcomes(log, rule.format("Amount")), {"passed": 3})
        with self.assertRaisesRegex(AssertionError, "copies of an event differ in 'weight'"):
            results(log, [rule.format("weight")])

    def test_copies_are_no_evidence_for_a_suggestion(self):
        draw = random.Random(1)
        objects = [(f"i{n}", "Item", [], []) for n in range(120)]
        events = [
            (
                f"{step}{n}",
                step,
                day(place + 1),
                {"Amount": draw.randrange(5000)},
                [f"i{10 * n + k}" for k in range(10)],
            )
            for n in range(12)
            for place, step in enumerate(draw.sample("ABCDE", 5))
        ]
        done = console(
            "--log-file", write_json(self.folder / "log.json", events, objects), "--suggest"
        )
        self.assertEqual(done.returncode, 0)
        self.assertNotRegex(done.stdout, "followed|preceded")

    def test_what_has_no_one_answer_is_refused(self):
        log = write_json(self.folder / "log.json", EVENTS, OBJECTS)
        for kind, rule, message in [
            (
                "Order",
                'for each Item, no "Place" is preceded by "Place"',
                "some events have several 'Item'",
            ),
            (
                "Item",
                'for each Order, every "Pay" is preceded by "Place" with weight > 1',
                "has no one 'weight'",
            ),
            (
                "Item",
                'for each Order, no "Pay" is preceded by "Place" with a different case',
                "has no one 'Item'",
            ),
        ]:
            with self.assertRaisesRegex(AssertionError, message):
                results(log, [rule], "--object-type", kind)


if __name__ == "__main__":
    unittest.main()
