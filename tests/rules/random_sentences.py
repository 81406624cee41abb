"""Random sentences, each as its text and as a tree for the plain loops."""

from types import SimpleNamespace

from plain_calendar import DAY, WORKED
from random_logs import ACTIVITIES, NUMBERS, OWNERS, VALUES

SPANS = {
    "seconds": [1800, 7200],
    "minutes": [30, 60, 180],
    "hours": [1, 2, 8, 24, 48],
    "days": [0, 1, 2, 3, 7],
    "weeks": [1, 2],
    "months": [1],
    "years": [1],
    "working days": [1, 2, 5],
    "working hours": [1, 2, 8, 12],
    "working minutes": [30, 90],
}
OPERATORS = ["=", "!=", "<", "<=", ">", ">="]
BOUNDS = ["at most", "at least", "exactly", "less than", "more than"]
TOTALS = ["total", "average", "highest", "lowest", "first", "last"]
TEXTS = ["resource", "Vendor", "Product"]
EVENTS = {f'"{name}"': [name] for name in ACTIVITIES} | {
    '"Order" or "Pay"': ["Order", "Pay"],
    '"Pay" or "Close"': ["Pay", "Close"],
    '"Release *"': ["Release A", "Release B"],
    "event": ACTIVITIES,
}


class Node(SimpleNamespace):
    def __init__(self, kind, text, **parts):
        super().__init__(kind=kind, text=text, **parts)

    def __str__(self):
        return self.text


class Writer:
    """Notes each choice, so that a test can tell whether all forms were tried."""

    def __init__(self, dice, log):
        self.dice, self.log = dice, log
        self.offered, self.taken = set(), set()
        # Not of an event that may be owed: the loops do not work out when a date makes that vain.
        self.may_name_dates = False
        # Working hours need times of day, and have no one meaning between two clocks.
        self.has_hours = not log.has("days", "offsets")

    def pick(self, topic, options):
        choice = self.dice.choice(list(options))
        self.offered |= {(topic, it) for it in options}
        self.taken.add((topic, choice))
        return choice

    def span(self, unit=None):
        units = [it for it in SPANS if it not in WORKED or self.has_hours]
        unit = unit or self.pick("unit", units + ["hours", "days"] * 2)
        count = self.dice.choice(SPANS[unit])
        return Node("span", f"{count} {unit[:-1] if count == 1 else unit}", count=count, unit=unit)

    def number(self):
        value = self.dice.choice(NUMBERS)
        return Node("constant", str(value), value=value)

    def numeric(self, activities):
        """The attribute of numbers that all these activities have, if any."""
        return next((it for it in ("Amount", "Weight") if {*activities} <= {*OWNERS[it]}), None)

    def attribute(self, name):
        return Node("attribute", name, name=name)

    def compare(self, left, right, operators=OPERATORS):
        operator = self.pick("operator", operators)
        return Node(
            "compare", f"{left} {operator} {right}", left=left, operator=operator, right=right
        )

    def arithmetic(self, left):
        sign, right = self.pick("sign", "+-*/"), self.number()
        text = f"{left} {sign} {right}"
        text = f"({text})" if self.dice.random() < 0.5 else text
        return Node("arithmetic", text, left=left, sign=sign, right=right)

    def comparison(self, activities, trigger):
        """On an event of these activities, which is a partner if there is a trigger."""
        dice, log, number = self.dice, self.log, self.numeric(activities)
        kinds = ["text", "truth", "one of", "not one of", "contains", "present", "missing"]
        kinds += ["number", "number", "number", "arithmetic"] * bool(number)
        kinds += ["case attribute"] * log.has("case")
        if trigger:
            kinds += ["the same", "a different"] * 3
            if number and self.numeric(trigger.activities):
                kinds += ["of the trigger"] * 3
                kinds += ["of activity"] * (
                    len(trigger.activities) == 1 and trigger.activities != activities
                )
        else:
            kinds += ["date"] * self.may_name_dates + ["due", "due and span"] * (not log.has("mod"))
            if log.has("start", "lifecycle") and "Close" not in activities:
                kinds += ["time - start"] * 2
        kind, name = self.pick("comparison", kinds), dice.choice(TEXTS)
        match kind:
            case "text":
                value = dice.choice(VALUES[name])
                right = Node("constant", f'"{value}"', value=value)
                return self.compare(self.attribute(name), right, ["=", "!="])
            case "truth":
                value = dice.random() < 0.5
                right = Node("constant", str(value).lower(), value=value)
                return self.compare(self.attribute("Urgent"), right, ["=", "!="])
            case "one of" | "not one of":
                values = dice.sample(VALUES[name], 2)
                text = f'{name} is {kind} ("{values[0]}", "{values[1]}")'
                return Node(kind, text, name=name, values=values)
            case "contains":
                part = dice.choice(["bolt", "ut", "N", "t c"])
                return Node(kind, f'Product contains "{part}"', name="Product", part=part)
            case "present" | "missing":
                return Node(kind, f"{number or name} is {kind}", name=number or name)
            case "the same" | "a different":
                return Node(kind, f"{kind} {name}", name=name)
            case "number":
                return self.compare(self.attribute(number), self.number())
            case "arithmetic":
                return self.compare(self.arithmetic(self.attribute(number)), self.number())
            case "case attribute":
                right = self.attribute(number) if number else self.number()
                return self.compare(self.attribute("case:Limit"), right)
            case "of the trigger" | "of activity":
                name = self.numeric(trigger.activities)
                owner = "the trigger" if kind == "of the trigger" else f'"{trigger.activities[0]}"'
                right = Node("of the trigger", f"{name} of {owner}", name=name)
                right = self.arithmetic(right) if dice.random() < 0.3 else right
                return self.compare(self.attribute(number), right)
            case "date":
                day = dice.choice(log.events).time.date() + dice.randint(0, 1) * DAY
                return self.compare(Node("day", "time"), Node("constant", str(day), value=day))
            case "due":
                return self.compare(
                    Node("day", "time"), Node("attribute", "[Due date]", name="Due date")
                )
            case "due and span":
                span = self.span(dice.choice(["days", "weeks", "working days"]))
                return self.compare(
                    Node("day", "time"), Node("due", f"[Due date] + {span}", span=span)
                )
        operator, span = dice.choice(OPERATORS[2:]), self.span()
        return Node(kind, f"time - start {operator} {span}", operator=operator, span=span)

    def condition(self, activities, trigger=None, depth=2):
        kind = self.pick("condition", ["comparison"] * 7 + ["and", "or", "not"] * bool(depth))
        if kind == "comparison":
            return self.comparison(activities, trigger)
        parts = [self.condition(activities, trigger, depth - 1) for _ in range(1 + (kind != "not"))]
        if kind == "not":
            return Node(kind, f"not ({parts[0]})", parts=parts)
        texts = [f"({it})" if it.kind == "or" else it.text for it in parts]
        return Node(kind, f" {kind} ".join(texts), parts=parts)

    def event(self, trigger=None, names=EVENTS, chance=0.3, is_last=False):
        names = [*names, *(it for it in ['"Order"', '"Pay"'] * 2 if it in names)]
        text = self.pick("event", names)
        activities, condition = EVENTS[text], None
        if self.dice.random() < chance:
            if text == "event" and self.pick("any event", ["its own", "of some"]) == "of some":
                condition = self.compare(self.attribute("Amount"), self.number())
            else:
                condition = self.condition(activities, trigger)
            text = f"{text} with {condition}" if is_last else f"({text} with {condition})"
        return Node("event", text, activities=activities, condition=condition)

    def total(self, has_trigger):
        kinds = ["number of", "number of different", "total", *TOTALS]
        kind = self.pick("total", kinds + ["case attribute"] * self.log.has("case"))
        name = self.dice.choice(TEXTS if kind == "number of different" else ["Amount", "Weight"])
        if kind == "case attribute":
            event, name = Node("event", "", activities=ACTIVITIES, condition=None), "case:Limit"
            window = self.pick("case attribute", ["", "so far"]) if has_trigger else ""
            parts = dict(how="total", name=name, event=event, window=window, span=None)
            return Node("total", f"total {name} {window}".strip(), **parts)
        names = [
            it
            for it in EVENTS
            if kind == "number of" or {*EVENTS[it]} <= {*OWNERS.get(name, ACTIVITIES)}
        ]
        ranges = ["event"] * 2 + ["the same"] * has_trigger
        ranges += ["all"] * (kind != "number of" and not self.log.has("mod"))
        over = self.pick("total over", ranges)
        event = self.event(names=names, chance=0.2 * (over == "event"))
        if over == "the same":
            event.condition = Node("the same", "the same Product", name="Product")
            event.text = f"({event} with {event.condition})"
        if over == "all":
            event = Node("event", "", activities=OWNERS.get(name, ACTIVITIES), condition=None)
        text = f"{kind} {name}" + f" of {event}" * (over != "all")
        text = f"number of {event}" if kind == "number of" else text
        window = self.pick("window", ["", "so far", "in the last"]) if has_trigger else ""
        span = self.span() if window == "in the last" else None
        text = " ".join(str(it) for it in (text, window, span) if it)
        return Node("total", text, how=kind, name=name, event=event, window=window, span=span)

    def totals(self, has_trigger):
        left = self.total(has_trigger)
        if self.pick("total against", ["constant"] * 3 + ["total"]) == "total":
            while (right := self.total(has_trigger)).text == left.text:
                pass
            return self.compare(left, right)
        if left.how.startswith("number"):
            count = self.dice.choice([1, 1, 2, 3] + [10, 20] * self.log.has("long"))
            return self.compare(left, Node("constant", str(count), value=count))
        return self.compare(left, self.number())

    def search(self, trigger):
        way = self.pick("way", ["followed", "followed", "preceded", "accompanied"])
        is_either = way == "accompanied"
        manner = "" if is_either else self.pick("manner", ["", "", "directly", "its own"])
        partner = self.event(trigger, chance=0.4)
        text = f"is {'directly ' * (manner == 'directly')}{way} by "
        text += f"{'its own ' * (manner == 'its own')}{partner}"
        timings = ["", "within"] + ["within", "after at least", "between"] * (not is_either)
        timing = self.pick(f"timing, {way}", timings)
        least = most = stop = None
        if timing == "within":
            text += f" within {(most := self.span())}"
        elif timing == "after at least":
            text += f" after at least {(least := self.span())}"
        elif timing == "between":
            one = self.span()
            least, most = sorted([one, self.span(one.unit)], key=lambda it: it.count)
            text += f" between {least} and {most} {'later' if way == 'followed' else 'earlier'}"
        words = ["", "", "", "before"] + ["since"] * (way == "preceded")
        if not is_either and (word := self.pick("stop", words)):
            text += f" {word} {(stop := self.event(chance=0.15))}"
        parts = dict(way=way, manner=manner, partner=partner, least=least, most=most, stop=stop)
        return Node("search", text, **parts)

    def on_events(self, word, group):
        kinds = ["search"] * 8 + ["totals"] * 3 + ["each earlier"] * (word == "every")
        kinds += ["has", "has", "on a working day"] * (not group)
        kinds += ["in working hours"] * (not group and not self.log.has("days"))
        if self.log.has("start", "lifecycle"):
            kinds += ["overlaps another", "overlaps"] * 2 + ["lasts"] * 3 * (not group)
        kind = self.pick("demand", kinds)
        timed = [it for it in EVENTS if "Close" not in it]
        is_timed = kind.startswith(("lasts", "overlaps"))
        self.may_name_dates = not is_timed
        trigger = self.event(names=timed if is_timed else EVENTS, is_last=kind == "search")
        self.may_name_dates = kind == "has"
        if is_timed:
            trigger.activities = [it for it in trigger.activities if it in OWNERS["start"]]
        match kind:
            case "search":
                demand = self.search(trigger)
            case "totals" | "has":
                it = self.totals(True) if kind == "totals" else self.condition(trigger.activities)
                demand = Node("has", f"has {it}", condition=it)
            case "each earlier":
                same, name = self.dice.random() < 0.5, self.dice.choice(TEXTS)
                name = "resource" if name == group else name
                partner = self.event(chance=0)
                text = f"the same {name} as" if same else f"a different {name} than"
                condition = Node("the same" if same else "a different", "", name=name)
                text = f"has {text} each earlier {partner}"
                demand = Node(kind, text, partner=partner, condition=condition)
            case "lasts":
                bound, span = self.pick("event lasts", BOUNDS), self.span()
                demand = Node(kind, f"lasts {bound} {span}", bound=bound, span=span)
            case "overlaps another":
                demand = Node("overlaps", kind, partner=trigger)
            case "overlaps":
                partner = self.event(names=[it for it in timed if it != "event"])
                demand = Node(kind, f"overlaps {partner}", partner=partner)
            case _:
                demand = Node(kind, f"happens {kind}")
        self.may_name_dates = False
        text = f"{word} {trigger} {demand}"
        return Node("on events", text, is_every=word == "every", trigger=trigger, demand=demand)

    def case_condition(self):
        kinds = ["some event", "totals", "totals"] + ["two events"] * (not self.log.has("mod"))
        kind = self.pick("case condition", kinds + ["its own"] * self.log.has("case"))
        if kind == "totals":
            parts = [self.totals(False)]
        elif kind == "its own":
            parts = [self.compare(self.attribute("case:Limit"), self.number())]
        else:
            names = ["Amount", "Weight"][: 1 + (kind == "two events")]
            parts = [self.compare(self.attribute(name), self.number()) for name in names]
            if kind == "some event" and self.dice.random() < 0.5:
                parts.append(
                    self.compare(
                        self.attribute("Vendor"), Node("constant", '"v1"', value="v1"), "="
                    )
                )
        return Node(kind, " and ".join(map(str, parts)), parts=parts)

    def on_case(self, word, group):
        kinds = ["has", "times", "times", "both", "not both", "starts", "ends", "lasts", "lasts"]
        kind = "group" if group else self.pick("case", kinds + ["condition"] * 4)
        parts = {}
        if kind in ("group", "condition"):
            it = self.totals(False) if group else self.case_condition()
            text, parts = f"has {it}", dict(condition=it)
        elif kind == "lasts":
            bound, span = self.pick("case lasts", BOUNDS), self.span()
            text, parts = f"lasts {bound} {span}", dict(bound=bound, span=span)
        elif kind == "both":
            one, other = self.event(), self.event()
            text, parts = f"has both {one} and {other}", dict(events=[one, other])
        elif kind == "not both":
            names = self.dice.sample(list(EVENTS)[:5], 2)
            one, other = (self.event(names=[it], chance=0) for it in names)
            text, parts = f"has {one} or {other} but not both", dict(events=[one, other])
        else:
            event, bound, count, span = self.event(), "at least", 1, None
            text = f"{kind} with {event}" if kind in ("starts", "ends") else f"has {event}"
            if kind == "times":
                bound = self.pick("times", BOUNDS[:3])
                count = self.dice.choice([1, 1, 2, 3] + [12, 20] * self.log.has("long"))
                text += f" {bound} {count} time{'s' * (count != 1)}"
            if self.pick(f"{kind} soon", [False, False, True]):
                text += f" within {(span := self.span())} of its start"
            parts = dict(event=event, bound=bound, count=count, span=span)
        return Node(kind, f"{word} case {text}", is_every=word == "every", **parts)

    def clause(self, group):
        word = self.pick("word", ["every", "every", "no"])
        subject = self.pick(f"subject, {bool(group)}", ["event"] * (5 if group else 2) + ["case"])
        return self.on_case(word, group) if subject == "case" else self.on_events(word, group)

    def sentence(self):
        scope = None
        kind = self.pick("scope", [""] * 15 + ["that have", "that lack", "with"])
        if kind:
            part = self.case_condition() if kind == "with" else self.event(names=list(EVENTS)[:-1])
            scope = Node(kind, f"in cases {kind} {part}", part=part)
        group = self.pick("group", [None] * 9 + ["Vendor", "Vendor", "resource"])
        shape = self.pick("shape", ["one"] * 20 + ["two", "two"] + ["if"] * (not group))
        if shape == "if":
            trigger, partner = self.event(chance=0), self.event(chance=0)
            parts = dict(manner="", partner=partner, least=None, most=None, stop=None)
            demand = Node("search", "", way="accompanied", **parts)
            text = f"if a case has {trigger}, it has {partner}"
            clauses = [Node("on events", text, is_every=True, trigger=trigger, demand=demand)]
        else:
            clauses = [self.clause(group) for _ in range(1 + (shape == "two"))]
        start = f"{scope}, " * bool(scope) + f"for each {group}, " * bool(group)
        text = start + ", and ".join(map(str, clauses))
        return Node("sentence", text, scope=scope, group=group, clauses=clauses)
