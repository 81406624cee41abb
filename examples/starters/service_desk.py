"""Writes service-desk.csv.gz: an IT service desk's tickets, from report to closure."""

from datetime import datetime

from simulation import DAY, MINUTE, Dice, Log, Office

OFFICE = Office(8, 18, ["2025-04-18", "2025-04-21", "2025-05-05", "2025-05-26", "2025-08-25"], 0.08)
BY_HOUR = [1] * 7 + [6, 20, 30, 26, 20, 12, 18, 18, 14, 10, 6, 3, 2, 2, 1, 1, 1]
PRIORITIES = ["P1"] + ["P2"] * 4 + ["P3"] * 14 + ["P4"] * 6
CATEGORIES = ["Access", "Access", "Email", "Hardware", "Network", "Software", "Software"]
# Median minutes to the first response, and of the work.
PACE = {"P1": (11, 80), "P2": (35, 170), "P3": (70, 500), "P4": (80, 700)}

dice = Dice(3)
log = Log("service-desk", ["Caller", "Category", "Priority", "Resolution"])


def run(at: datetime, caller: str, category: str) -> None:
    priority = "P3" if category == "Access" else dice.pick(PRIORITIES)
    response, work = PACE[priority]

    def later(start: datetime, median: float) -> datetime:
        minutes = dice.around(median, 0.7)
        on_call = priority == "P1"
        return start + minutes * MINUTE if on_call else OFFICE.after(start, minutes)

    log.add("Open Ticket", at, caller, priority="" if dice.chance(0.006) else priority)
    at, agent = later(at, response / 2), dice.person("agent", 14)
    log.add("Assign", at, agent)
    at = later(at, response / 2)
    log.add("Respond", at, agent)
    if dice.chance(0.03):
        log.add("Cancel Ticket", later(at, 120), caller)
        return

    handovers = dice.pick([0] * 70 + [1] * 21 + [2] * 7 + [3, 4])
    for count in range(1, handovers + 1):
        at, agent = later(at, work / 4), dice.person("specialist", 10, other_than=agent)
        log.add("Reassign", at, agent, "No ping-pong" if count > 2 else "")
    if priority != "P1" and dice.chance(0.15):
        at = later(at, 60)
        log.add("Ask Caller", at, agent)
        at = later(at, 300)
        log.add("Caller Replies", at, caller)
    if category == "Access":
        at, fault = later(at, 200), ""
        if dice.chance(0.015):
            fault = "Access is approved"
        elif dice.chance(0.012):
            log.add("Approve Access", at, caller, "Nobody approves their own access")
        else:
            log.add("Approve Access", at, "" if dice.chance(0.01) else dice.person("manager", 12))
        at = later(at, 60)
        if not fault and dice.chance(0.012):
            at, fault = at.replace(hour=22), "Access is granted in office hours"
        log.add("Grant Access", at, agent, fault)
        work = 15

    while True:
        at = later(at, work)
        if dice.chance(0.012):
            log.add("Resolve", at, agent, "Resolutions are recorded")
        else:
            how = dice.pick(["Fixed", "Fixed", "Fixed", "Advice", "Workaround"])
            log.add("Resolve", at, agent, resolution="Fixed" if category == "Access" else how)
        if not dice.chance(0.07):
            break
        at = later(at, 300)
        log.add("Reopen", at, caller)
        if dice.chance(0.08):
            log.add("Close Ticket", later(at, 600), agent, "Resolved before closing")
            return

    if priority == "P1" and dice.chance(0.92):
        at = OFFICE.after(at, dice.around(1200))
        log.add("Review Incident", at, dice.person("lead", 3))
    if dice.chance(0.4):
        at = OFFICE.after(at, dice.around(200))
        log.add("Confirm Fix", at, caller)
        log.add("Close Ticket", at + MINUTE, "system")
    elif dice.chance(0.02):
        log.add("Close Ticket", later(at, 20), agent)
    else:
        log.add("Close Ticket", (at + 6 * DAY).replace(hour=2, minute=0), "system")


if __name__ == "__main__":
    for number, at in enumerate(dice.arrivals(3000, BY_HOUR, OFFICE), start=70001):
        caller, category = f"user{dice.between(1, 900):03}", dice.pick(CATEGORIES)
        log.begin_case(f"T-{number}", caller=caller, category=category)
        run(at, caller, category)
    log.save()
