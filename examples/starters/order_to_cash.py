"""Writes order-to-cash.csv.gz: a wholesaler's sales, from order to payment."""

from datetime import datetime

from simulation import DAY, Dice, Log, Office, money, next_saturday

OFFICE = Office(8, 18, ["2025-04-18", "2025-04-21", "2025-05-01", "2025-05-29", "2025-06-09"], 0.05)
WORKDAY = 10 * 60
BY_HOUR = [0] * 6 + [1, 2, 5, 8, 8, 7, 4, 6, 7, 6, 4, 2, 1, 1, 1] + [0] * 3
CHECKED_ABOVE = 5000_00  # In cents, like every amount here.

dice = Dice(2)
log = Log(
    "order-to-cash",
    ["Customer", "Reference", "Amount", "Quantity", "Discount", "Promised Date"],
)
last_reference: dict[str, int] = {}


def later(at: datetime, workdays: float, spread: float = 0.6) -> datetime:
    return OFFICE.after(at, dice.around(workdays * WORKDAY, spread))


def ship(at: datetime, quantity: int, price: int, fault: str) -> tuple[datetime, int]:
    """Ships and bills one delivery. Returns the invoice's time and the amount billed."""
    log.add("Ship Goods", at, dice.person("warehouse", 8), fault, quantity=quantity)
    if dice.chance(0.99):
        log.add("Confirm Delivery", later(at, 1.5, 0.4), dice.person("carrier", 3))
    if dice.chance(0.008):
        return at, 0
    at, fault = later(at, 0.6, 0.7), ""
    if dice.chance(0.005):
        at, fault = next_saturday(at), "No postings on days off"
    log.add("Send Invoice", at, dice.person("billing", 4), fault, amount=money(quantity * price))
    return at, quantity * price


def collect(at: datetime, billed: int, seller: str) -> None:
    invoiced = at
    if dice.chance(0.06):
        at, credit = later(at, 5), billed * dice.between(5, 40) // 100
        if dice.chance(0.9):
            log.add("Receive Return", at, dice.person("warehouse", 8))
        at = later(at, 1)
        if dice.chance(0.05):
            log.add("Issue Credit Note", at, seller, "Sellers do not credit", amount=money(credit))
        else:
            log.add("Issue Credit Note", at, dice.person("billing", 4), amount=money(credit))
        billed -= credit
    at = later(at, 13, 0.3)
    if at > invoiced + 33 * DAY and dice.chance(0.85):
        log.add("Send Reminder", OFFICE.after(invoiced + 31 * DAY, 5), "system")
    short = dice.chance(0.01)
    paid = billed * 97 // 100 if short else billed  # A cash discount that was not agreed.
    log.add("Receive Payment", at, "bank", amount="" if dice.chance(0.004) else money(paid))
    log.add("Close Order", later(at, 0.5), "system")


def run(at: datetime, customer: str) -> None:
    quantity = dice.pick([2, 4, 6, 10, 12, 24, 48, 100])
    discount = dice.pick([0] * 10 + [5, 5, 5, 10, 10, 15, 20])
    price = dice.around(1800_00 / quantity, 0.9) * (100 - discount) // 1000 * 10 + 10
    is_copy = customer in last_reference and dice.chance(0.006)
    if not is_copy:
        last_reference[customer] = last_reference.get(customer, dice.between(100, 900)) + 1
    seller = dice.person("sales", 12)
    log.add(
        "Receive Order",
        at,
        seller if OFFICE.after(at, 0) == at else "webshop",
        "No duplicate orders" if is_copy else "",
        reference=f"R{last_reference[customer]}",
        amount=money(quantity * price),
        quantity=quantity,
        discount="" if dice.chance(0.004) else discount,
    )
    if discount > 10 and dice.chance(0.95):
        at = later(at, 0.2)
        log.add("Approve Discount", at, dice.person("manager", 3))
    fault, on_hold = "", False
    if quantity * price > CHECKED_ABOVE and dice.chance(0.97):
        at = later(at, 0.2)
        log.add("Check Credit", at, dice.person("credit", 3))
        if on_hold := dice.chance(0.25):
            at = later(at, 0.02)
            log.add("Hold Order", at, "system")
    at = later(at, 0.3, 0.8)
    if dice.chance(0.03):
        log.add("Cancel Order", at, seller)
        return
    promised = OFFICE.after(at, 7 * WORKDAY).date()
    log.add("Confirm Order", at, seller, promised_date="" if dice.chance(0.005) else promised)
    if on_hold and dice.chance(0.92):
        at = later(at, 1.5)
        log.add("Release Order", at, dice.person("credit", 3))
    elif on_hold:
        fault = "Holds are respected"

    deliveries = [quantity // 2] * 2 if dice.chance(0.08) else [quantity]
    if not fault and dice.chance(0.005):
        deliveries, fault = [quantity + 2], "No more shipped than ordered"
    billed = 0
    for part in deliveries:
        at, amount = ship(later(at, 1.8), part, price, fault)
        billed += amount
    if billed:
        collect(at, billed, seller)


if __name__ == "__main__":
    for number, at in enumerate(dice.arrivals(2200, BY_HOUR, OFFICE), start=40001):
        customer = f"C{dice.popular(300):03}"
        log.begin_case(f"SO-{number}", customer=customer)
        run(at, customer)
    log.save()
