"""Writes clinical-pathway.csv.gz: hospital stays for suspected sepsis. All of it is invented."""

from datetime import datetime

from simulation import DAY, HOUR, MINUTE, Dice, Log, Office

OFFICE = Office(8, 17, ["2025-04-21", "2025-05-05", "2025-06-02", "2025-08-04"], 0.9)
BY_HOUR = [3, 2, 2, 2, 2, 2, 3, 4, 6, 8, 9, 9, 8, 8, 8, 7, 7, 7, 7, 6, 6, 5, 4, 3]

dice = Dice(4)
log = Log("clinical-pathway", ["Patient", "Risk", "Allergy", "Lactate", "Drug"])
discharged: list[tuple[datetime, str]] = []


def later(at: datetime, median_minutes: float, spread: float = 0.5) -> datetime:
    return at + dice.around(median_minutes, spread) * MINUTE


def nurse() -> str:
    return dice.person("nurse", 24)


def treat(at: datetime, high_risk: bool, allergic: bool, doctor: str) -> datetime:
    """Takes samples and starts treatment. Returns the time of the last step."""
    pace = 1 if high_risk else 2.5
    late_cultures = dice.chance(0.025)
    if not late_cultures:
        at = later(at, 6 * pace)
        log.add("Take Cultures", at, nurse())
    at = measured = later(at, 6 * pace)
    lactate = dice.around(24 if high_risk else 13, 0.45) / 10
    log.add("Measure Lactate", at, "lab", lactate="" if dice.chance(0.008) else lactate)

    at = later(at, 11 * pace)
    drug, fault = dice.pick(["Penicillin", "Penicillin", "Cephalosporin"]), ""
    if allergic and dice.chance(0.96):
        drug = "Glycopeptide"
    if late_cultures:
        fault = "Cultures before antibiotics"
    log.add("Give Antibiotics", at, nurse(), fault, drug=drug)
    if late_cultures:
        at = later(at, 20)
        log.add("Take Cultures", at, nurse())
    if lactate >= 4 and dice.chance(0.96):
        at = later(at, 10)
        log.add("Give Fluids", at, nurse())
    if lactate > 2 and dice.chance(0.97):
        at = max(at + MINUTE, later(measured, 170, 0.35))
        log.add("Measure Lactate", at, "lab", lactate=round(lactate * dice.between(5, 10)) / 10)
    if high_risk:
        at = later(at, 30)
        if dice.chance(0.015):
            log.add("Senior Review", at, doctor, "A second opinion")
        else:
            log.add("Senior Review", at, "" if dice.chance(0.01) else dice.person("consultant", 6))
    return at


def run(at: datetime, patient: str) -> None:
    high_risk, allergic = dice.chance(0.4), dice.chance(0.1)
    log.add("Arrive", at, dice.person("clerk", 6))
    at = later(at, 6)
    risk = "" if dice.chance(0.006) else "High" if high_risk else "Moderate"
    allergy = "" if dice.chance(0.01) else "Penicillin" if allergic else "No allergy"
    log.add("Triage", at, nurse(), risk=risk, allergy=allergy)
    at, doctor = later(at, 9 if high_risk else 30), dice.person("doctor", 16)
    log.add("Assess", at, doctor)
    if not high_risk and dice.chance(0.35):  # Sepsis is ruled out.
        log.add("Send Home", later(at, 120), doctor)
        return

    at = later(treat(at, high_risk, allergic, doctor), 70)
    unit = "Admit to ICU" if high_risk and dice.chance(0.2) else "Admit to Ward"
    log.add(unit, at, nurse())
    if dice.chance(0.98):
        at = (at + dice.pick([1] * 12 + [2] * 26 + [3]) * DAY).replace(hour=9, minute=0)
        at = later(at, 60)
        log.add("Review Antibiotics", at, dice.person("pharmacist", 4))
    at = (at + dice.around(4) * DAY).replace(hour=11, minute=0) + dice.between(0, 6 * 60) * MINUTE
    log.add("Discharge", at, dice.person("doctor", 16))
    discharged.append((at, patient))
    if dice.chance(0.99):
        log.add("Send Letter", OFFICE.after(at, dice.around(330, 0.7)), dice.person("clerk", 6))


def returning_patient(at: datetime) -> str:
    recent = [stay for stay in discharged if at - 60 * DAY < stay[0] < at - 12 * HOUR]
    if not recent or not dice.chance(0.07):
        return ""
    stay = dice.pick(recent)
    discharged.remove(stay)
    return stay[1]


if __name__ == "__main__":
    for number, at in enumerate(dice.arrivals(2000, BY_HOUR, OFFICE), start=1):
        patient = returning_patient(at) or f"P{number:04}"
        log.begin_case(f"S-{20000 + number}", patient=patient)
        run(at, patient)
    log.save()
