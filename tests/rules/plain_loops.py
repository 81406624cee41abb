"""What a sentence means, written from the manual with no regard for speed.

A judgement is the set of outcomes that the manual allows, which is nearly always just one.
"""

import operator
from collections import defaultdict
from datetime import datetime, time
from decimal import Decimal
from fractions import Fraction
from types import SimpleNamespace

NO, MAYBE, YES = 0, 1, 2  # Kleene's logic: `and` is min, and `or` is max.
NOT_APPLICABLE, PASSED, PENDING, UNKNOWN, FAILED = range(5)

COMPARE = {"=": operator.eq, "!=": operator.ne, "<": operator.lt, "<=": operator.le}
COMPARE |= {">": operator.gt, ">=": operator.ge}
COMPARE |= {"at most": operator.le, "at least": operator.ge, "exactly": operator.eq}
COMPARE |= {"less than": operator.lt, "more than": operator.gt}
OPPOSITE = {"=": "!=", "<": ">=", ">": "<="}
OPPOSITE |= {other: one for one, other in OPPOSITE.items()}
SIGNS = {"+": operator.add, "-": operator.sub, "*": operator.mul, "/": operator.truediv}
TOTALS = {
    "average": lambda values: sum(values) / len(values),
    "highest": max,
    "lowest": min,
    "first": lambda values: values[0],
    "last": lambda values: values[-1],
}


def truth(holds):
    return YES if holds else NO


def some(truths):
    return max(truths, default=NO)


def exact(value):
    return Fraction(value) if isinstance(value, Decimal) else value


def settle(possible):
    """One outcome, from those that the missing values leave possible."""
    if possible == {PASSED, PENDING}:  # It cannot have failed, so it is not unknown.
        return PENDING
    return next(iter(possible)) if len(possible) == 1 else UNKNOWN


def possible(met, otherwise=FAILED):
    return {YES: {PASSED}, MAYBE: {PASSED, otherwise}, NO: {otherwise}}[met]


def forbid(outcomes, if_met=FAILED):
    return {if_met if it == PASSED else PASSED for it in outcomes}


def in_doubt(judgement):
    """For a trigger or a scope that may not apply."""
    return {UNKNOWN if it == FAILED else it for it in judgement}


def worst(judgements):
    result = {NOT_APPLICABLE}
    for judgement in judgements:
        result = {max(one, other) for one in result for other in judgement}
    return result


def is_on_totals(demand):
    condition = demand.kind == "has" and demand.condition
    return condition and condition.kind == "compare" and condition.left.kind == "total"


class Loops:
    def __init__(self, log):
        self.log, self.calendar = log, log.calendar
        self.group = None  # The attribute after `for each`, in the sentence at hand.
        self.has_ties = not log.has("sorting", "xes", "mod")
        events = [it for it in log.events if not log.as_of or it.time <= log.as_of]
        events.sort(key=lambda it: (it.time, it.rank))
        self.as_of = log.as_of or events[-1].time
        self.executions = [it for it in events if it.is_execution]
        self.cases, self.begins = defaultdict(list), {}
        for event in events:
            self.begins.setdefault(event.case, event.time)
            if event.is_execution:
                self.cases[event.case].append(event)
        self.closed = {it.case for it in self.executions if it.activity in log.closing}

    def is_open(self, case):
        return bool(self.log.closing) and case not in self.closed

    def within(self, start, end, span):
        return not span or self.calendar.side(start, end, span) <= 0

    def if_owed(self, case, start=None, span=None):
        if span:
            has_time = case not in self.closed and self.within(start, self.as_of, span)
            return PENDING if has_time else FAILED
        return PENDING if self.is_open(case) else FAILED

    # Values and conditions. None is a missing value, and `events` the case or the group.

    def value(self, node, event, trigger, events):
        match node.kind:
            case "constant":
                return exact(node.value)
            case "attribute":
                return exact(event.get(node.name))
            case "of the trigger":
                return exact(trigger.get(node.name))
            case "day":
                return event.time.date()
            case "due":
                day, span = event.get("Due date"), node.span
                start = day and datetime.combine(day, time())
                return day and self.calendar.limit(start, span.count, span.unit)
            case "arithmetic":
                left = self.value(node.left, event, trigger, events)
                return None if left is None else SIGNS[node.sign](left, exact(node.right.value))
        return self.total(node, event, events)

    def total(self, node, trigger, events):
        condition = node.event.condition
        if events is None:  # The group is not known.
            return None
        if condition and condition.kind == "the same" and trigger.get(condition.name) is None:
            return None
        if node.window:
            events = events[: events.index(trigger) + 1]
        while node.span and not self.within(events[0].time, trigger.time, node.span):
            events = events[1:]
        counts = [self.matches(node.event, it, trigger) for it in events]
        if MAYBE in counts:
            return None
        members = [it for it, count in zip(events, counts, strict=True) if count]
        if node.how == "number of":
            return len(members)
        if node.name.startswith("case:"):
            members = {it.case: it for it in members}.values()
        values = [exact(it.get(node.name)) for it in members]
        if any(it is None for it in values):
            return None
        if node.how == "number of different":
            return len(set(values))
        if node.how == "total":
            return sum(values)
        return TOTALS[node.how](values) if values else None

    def holds(self, node, event, trigger=None, events=None):
        match node.kind:
            case "and" | "some event":
                return min(self.holds(it, event, trigger) for it in node.parts)
            case "or":
                return max(self.holds(it, event, trigger) for it in node.parts)
            case "not":
                return YES - self.holds(node.parts[0], event, trigger)
            case "compare":
                if node.left.kind == "attribute" and not self.log.belongs(
                    node.left.name, event.activity
                ):
                    return NO
                left = self.value(node.left, event, trigger, events)
                right = self.value(node.right, event, trigger, events)
                if left is None or right is None:
                    return NO if self.log.has("mod") else MAYBE
                return truth(COMPARE[node.operator](left, right))
            case "time - start":
                return self.lasts(event.get("start"), event.time, node.operator, node.span)
            case "present" | "missing":
                return truth((event.get(node.name) is None) == (node.kind == "missing"))
        value = event.get(node.name)
        if value is None:
            return MAYBE
        match node.kind:
            case "one of" | "not one of":
                return truth((value in node.values) == (node.kind == "one of"))
            case "contains":
                return truth(node.part in value)
        other = trigger.get(node.name)
        return MAYBE if other is None else truth((value == other) == (node.kind == "the same"))

    def matches(self, node, event, trigger=None):
        if event.activity not in node.activities:
            return NO
        return self.holds(node.condition, event, trigger) if node.condition else YES

    def lasts(self, start, end, bound, span):
        if start is None:
            return MAYBE
        return truth(COMPARE[bound](self.calendar.side(start, end, span), 0))

    # Rules on events.

    def sides(self, trigger, events, way):
        """The events on the side that is searched, nearest first, and the ties on the other."""
        at = events.index(trigger)
        ahead, behind = events[at + 1 :], events[:at][::-1]
        if way == "preceded":
            ahead, behind = behind, ahead
        tied = [it for it in behind if it.time == trigger.time and it.activity != trigger.activity]
        return ahead, tied if self.has_ties else []

    def fits(self, demand, trigger, event):
        """Whether the event is a partner, and the outcome if it is."""
        is_partner = self.matches(demand.partner, event, trigger)
        if not is_partner:
            return NO, None
        start, end = sorted([trigger.time, event.time])
        if start == end and demand.way == "preceded":  # The same instant, maybe on two clocks.
            start, end = event.time, trigger.time
        is_far = not demand.least or self.calendar.side(start, end, demand.least) >= 0
        if demand.most and not (is_far and self.within(start, end, demand.most)):
            return NO, None
        return is_partner, PASSED if is_far else FAILED

    def walk(self, demand, trigger, ahead, taken=()):
        """The outcomes that are possible."""
        found = set()
        for event in ahead:
            is_partner, outcome = (
                (NO, None) if event in taken else self.fits(demand, trigger, event)
            )
            if is_partner:
                found.add(outcome)
            if is_partner == YES:
                return found
            stops = self.matches(demand.stop, event, trigger) if demand.stop else NO
            if stops or demand.manner == "directly":
                found.add(FAILED)
            if stops == YES or demand.manner == "directly":
                return found
        if demand.way == "preceded":
            return found | {FAILED}
        return found | {self.if_owed(trigger.case, trigger.time, demand.most)}

    def search(self, demand, trigger, events):
        if demand.way == "accompanied":
            return self.walk(demand, trigger, [it for it in events if it is not trigger])
        ahead, tied = self.sides(trigger, events, demand.way)
        found = self.walk(demand, trigger, ahead)
        for event in tied:
            is_partner, outcome = self.fits(demand, trigger, event)
            if is_partner and found != {outcome}:
                found |= {PASSED, FAILED}
        return found

    def take_turns(self, rule, events):
        """`its own`: the possible outcomes of each trigger, up to the first turn in doubt."""
        demand, taken, found = rule.demand, set(), {}
        for trigger in events:
            is_trigger = self.matches(rule.trigger, trigger)
            if not is_trigger:
                continue
            ahead, tied = self.sides(trigger, events, demand.way)
            truths, free = [is_trigger], []
            for event in ahead:
                if event not in taken:
                    truths.append(self.fits(demand, trigger, event)[0])
                    free += [event] * bool(truths[-1])
                truths.append(self.matches(demand.stop, event, trigger) if demand.stop else NO)
                if truths[-1] or (free and demand.way == "followed"):
                    break
            if MAYBE in truths or any(self.fits(demand, trigger, it)[0] for it in tied):
                break
            if free:
                taken.add(earliest := min(free, key=events.index))
                found[trigger] = {self.fits(demand, trigger, earliest)[1]}
            else:
                found[trigger] = self.walk(demand, trigger, ahead, taken)
        return found

    def overlap(self, one, other):
        return min(
            MAYBE if a.get("start") is None else truth(a.get("start") < b.time)
            for a, b in [(one, other), (other, one)]
        )

    def demand(self, node, trigger, events):
        """The possible outcomes under `every`, or None if the event is no trigger after all."""
        match node.kind:
            case "search":
                return self.search(node, trigger, events)
            case "has" if is_on_totals(node):
                return self.on_totals(node.condition, trigger.case, events, trigger)
            case "has":
                met = self.holds(node.condition, trigger, events=events)
            case "each earlier":
                earlier, tied = (
                    [
                        self.holds(node.condition, it, trigger)
                        for it in side
                        if self.matches(node.partner, it)
                    ]
                    for side in self.sides(trigger, events, "preceded")
                )
                if not earlier and min(tied, default=YES) == YES:
                    return {NOT_APPLICABLE, PASSED} if tied else None
                return possible(min(earlier, default=YES)) | possible(min(earlier + tied))
            case "lasts":
                met = self.lasts(trigger.get("start"), trigger.time, node.bound, node.span)
            case "overlaps":
                met = some(
                    min(self.matches(node.partner, it, trigger), self.overlap(trigger, it))
                    for it in events
                    if it is not trigger
                )
                # An event is recorded at its end, so one that overlaps may be still to come.
                return possible(met, self.if_owed(trigger.case))
            case "on a working day":
                met = truth(self.calendar.is_working_day(trigger.time.date()))
            case "in working hours":
                met = truth(self.calendar.is_working_time(trigger.time))
                if self.log.has("xes") and trigger.time.time() == time():  # It may be just a day.
                    met = MAYBE if met or self.calendar.is_working_day(trigger.time.date()) else NO
        return possible(met)

    def groups(self):
        groups = defaultdict(list)
        for event in self.executions:
            groups[event.get(self.group or "case")].append(event)
        return groups

    def triggers(self, rule):
        """The judgement of each trigger."""
        judged = {}
        is_own = rule.demand.kind == "search" and rule.demand.manner == "its own"
        for key, events in self.groups().items():
            turns = self.take_turns(rule, events) if is_own else {}
            for event in events:
                is_trigger = self.matches(rule.trigger, event)
                if not is_trigger:
                    continue
                if key is None:
                    judged[event] = {UNKNOWN}
                    continue
                if is_own and event not in turns:  # The manual does not say who gets what then.
                    judged[event] = {PASSED, PENDING, UNKNOWN, FAILED}
                    continue
                found = turns[event] if is_own else self.demand(rule.demand, event, events)
                if found and NOT_APPLICABLE in found:  # Its only partners are ties that would do.
                    judged[event] = found
                elif found:
                    if not rule.is_every and is_on_totals(rule.demand):
                        found = self.against_totals(
                            rule.demand.condition, event.case, events, event
                        )
                    elif not rule.is_every:
                        found = forbid(found)
                    outcome = {settle(found)}
                    judged[event] = outcome if is_trigger == YES else in_doubt(outcome)
        return judged

    # Rules on the case.

    def moves(self, node):
        """Whether later events could raise a value, and whether they could lower it."""
        if node.kind == "constant" or node.window or node.how == "first":
            return False, False
        if node.how == "total":
            if node.name.startswith("case:"):
                return bool(self.group), False
            return True, any((it.get(node.name) or 0) < 0 for it in self.executions)
        return node.how != "lowest", node.how in ("lowest", "average", "last")

    def on_totals(self, node, case, events, trigger=None):
        left, right = (self.value(it, trigger, None, events) for it in (node.left, node.right))
        is_known = left is not None and right is not None
        if is_known and COMPARE[node.operator](left, right):
            return {PASSED}
        (rises, falls), (other_rises, other_falls) = (
            self.moves(it) for it in (node.left, node.right)
        )
        up, down = rises or other_falls, falls or other_rises
        could = {"=": (up if left < right else down) if is_known else up and down, "!=": up or down}
        could = could.get(node.operator, up if ">" in node.operator else down)
        met = NO if is_known or self.log.has("mod") else MAYBE
        return possible(met, self.if_owed(case) if could else FAILED)

    def against_totals(self, node, case, events, trigger=None):
        """The possible outcomes under `no`."""
        if self.log.has("mod") and self.holds(node, trigger, events=events) == NO:
            return {PASSED}
        opposite = SimpleNamespace(**vars(node) | {"operator": OPPOSITE[node.operator]})
        return self.on_totals(opposite, case, events, trigger)

    def on_condition(self, node, case):
        events = self.cases[case]
        if node.kind == "totals":
            return self.on_totals(node.parts[0], case, events)
        if node.kind == "its own":
            return possible(self.holds(node.parts[0], events[0]))
        parts = node.parts if node.kind == "two events" else [node]
        met = min(some(self.holds(part, it) for it in events) for part in parts)
        return possible(met, self.if_owed(case))

    def case_lasts(self, rule, case):
        events = self.cases[case]
        start = min(it.get("start") or it.time for it in events)
        end = self.as_of if self.is_open(case) else events[-1].time
        met = self.lasts(start, end, rule.bound, rule.span)
        if not (self.is_open(case) and rule.is_every):
            return possible(met)
        if rule.bound in ("at least", "more than"):
            return possible(met, PENDING)
        return {PENDING if met or self.calendar.side(start, end, rule.span) < 0 else FAILED}

    def on_case(self, rule, case):
        """The possible outcomes under `every`."""
        events = self.cases[case]
        match rule.kind:
            case "condition":
                return self.on_condition(rule.condition, case)
            case "lasts":
                return self.case_lasts(rule, case)
            case "both" | "not both":
                has = [some(self.matches(node, it) for it in events) for node in rule.events]
                if rule.kind == "both":
                    return possible(min(has), self.if_owed(case))
                return {FAILED} if min(has) else possible(max(has), self.if_owed(case))
        start = self.begins[case]
        truths = [
            self.matches(rule.event, it) if self.within(start, it.time, rule.span) else NO
            for it in events
        ]
        owed = self.if_owed(case, start, rule.span)
        if rule.kind == "starts":
            return possible(truths[0])
        if rule.kind == "ends":
            return possible(truths[-1], owed)
        sure = truths.count(YES)
        return {
            PASSED if COMPARE[rule.bound](n, rule.count) else owed if n < rule.count else FAILED
            for n in range(sure, sure + truths.count(MAYBE) + 1)
        }

    def against_case(self, rule, case):
        """The possible outcomes under `no`, which is pending if later events could undo it."""
        if rule.kind == "condition" and rule.condition.kind == "totals":
            return self.against_totals(rule.condition.parts[0], case, self.cases[case])
        undone = FAILED
        if (
            rule.kind in ("ends", "not both")
            or rule.kind == "lasts"
            and rule.bound not in ("at least", "more than")
        ):
            undone = self.if_owed(case)
        elif getattr(rule, "bound", "") in ("at most", "less than", "exactly"):
            undone = self.if_owed(case, self.begins[case], rule.span)
        return forbid(self.on_case(rule, case), undone)

    def whole(self, rule, case):
        if not self.group:
            return {settle((self.on_case if rule.is_every else self.against_case)(rule, case))}
        groups = self.groups()
        judge = self.on_totals if rule.is_every else self.against_totals
        return worst(
            {settle(judge(rule.condition, case, key and groups[key]))}
            for key in {it.get(self.group) for it in self.cases[case]}
        )

    def in_scope(self, scope, case):
        if not scope:
            return YES
        if scope.kind == "with":
            found = self.on_condition(scope.part, case)
            return NO if PASSED not in found else YES if found == {PASSED} else MAYBE
        has = some(self.matches(scope.part, it) for it in self.cases[case])
        return has if scope.kind == "that have" else YES - has

    def check(self, sentence):
        """The judgements of the cases in scope, and of their triggers if the rule has those."""
        self.group = sentence.group
        scope = {case: self.in_scope(sentence.scope, case) for case in self.cases}
        of_cases = {case: [] for case in self.cases if scope[case]}
        of_triggers = defaultdict(list)

        def scoped(case, judgement):
            return judgement if scope[case] == YES else in_doubt(judgement)

        for rule in sentence.clauses:
            if rule.kind != "on events":
                for case, found in of_cases.items():
                    found.append(scoped(case, self.whole(rule, case)))
                continue
            for event, judgement in self.triggers(rule).items():
                if scope[event.case]:
                    of_cases[event.case].append(scoped(event.case, judgement))
                    of_triggers[event].append(scoped(event.case, judgement))
        has_triggers = all(rule.kind == "on events" for rule in sentence.clauses)
        triggers = [worst(it) for it in of_triggers.values()] if has_triggers else None
        return {case: worst(found) for case, found in of_cases.items()}, triggers
