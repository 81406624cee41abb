"""Writes purchase-to-pay.csv.gz: a manufacturer's purchases, from request to payment."""

from dataclasses import dataclass, replace
from datetime import datetime

from simulation import DAY, Dice, Log, Office, money, next_saturday

OFFICE = Office(8, 17, ["2025-04-18", "2025-04-21", "2025-05-05", "2025-05-29", "2025-06-09"])
WORKDAY = 9 * 60
BY_HOUR = [0] * 8 + [3, 5, 5, 4, 2, 4, 4, 3, 2] + [0] * 7
LIMIT = 10_000_00  # In cents, like every amount here.

dice = Dice(1)
log = Log("purchase-to-pay", ["Vendor", "Amount", "Quantity", "Invoice", "Due Date"])
last_invoice: dict[str, int] = {}
last_booked: dict[str, tuple[str, datetime]] = {}


@dataclass(frozen=True)
class Purchase:
    at: datetime
    requester: str
    vendor: str
    quantity: int
    price: int

    @property
    def amount(self) -> int:
        return self.quantity * self.price


def later(at: datetime, workdays: float, spread: float = 0.6) -> datetime:
    return OFFICE.after(at, dice.around(workdays * WORKDAY, spread))


def purchases() -> list[Purchase]:
    found = []
    for at in dice.arrivals(2200, BY_HOUR, OFFICE):
        quantity = dice.pick([1, 1, 2, 4, 5, 10, 12, 20, 50, 100])
        price = dice.around(1500_00 / quantity, 1.2) // 10 * 10 + 10
        vendor = f"V{dice.popular(140):03}"
        purchase = Purchase(at, dice.person("requester", 60), vendor, quantity, price)
        if LIMIT < purchase.amount < 2 * LIMIT and quantity % 2 == 0 and dice.chance(0.15):
            purchase = replace(purchase, quantity=quantity // 2)  # Split, to stay under the limit.
            found.append(replace(purchase, at=later(at, 0.4)))
        found.append(purchase)
    return sorted(found, key=lambda purchase: purchase.at)


def approve(purchase: Purchase) -> datetime:
    at = later(purchase.at, 1, 0.8)
    manager = dice.person("manager", 9)
    if dice.chance(0.006):
        log.add("Approve Request", at, purchase.requester, "Four eyes")
    else:
        log.add("Approve Request", at, "" if dice.chance(0.005) else manager)
    if purchase.amount > LIMIT and dice.chance(0.93):
        at = later(at, 1)
        log.add("Approve Request", at, dice.person("director", 2))
    return at


def invoice_number(vendor: str, at: datetime) -> tuple[str, bool]:
    """A number, and whether it is one that the vendor has already sent."""
    if vendor in last_booked and last_booked[vendor][1] < at and dice.chance(0.008):
        return last_booked[vendor][0], True
    last_invoice[vendor] = last_invoice.get(vendor, dice.between(1000, 8000)) + dice.between(1, 9)
    last_booked[vendor] = f"INV-{last_invoice[vendor]}", at
    return last_booked[vendor][0], False


def settle(purchase: Purchase, at: datetime) -> datetime:
    """Books and pays the invoice, and returns the time of the last payment."""
    number, is_copy = invoice_number(purchase.vendor, at)
    overpriced = dice.chance(0.05)
    billed = purchase.amount * dice.between(104, 120) // 100 if overpriced else purchase.amount
    due = at + (14 if int(purchase.vendor[1:]) % 5 == 0 else 30) * DAY
    clerk = dice.person("payables", 5)
    log.add(
        "Receive Invoice",
        at,
        clerk,
        "No duplicate invoices" if is_copy else "",
        amount=money(billed),
        invoice=number,
        due_date="" if dice.chance(0.006) else due.date(),
    )
    fault = ""
    if overpriced and dice.chance(0.85):
        at = later(at, 0.3)
        log.add("Block Invoice", at, clerk)
        billed = purchase.amount  # The vendor credits the difference.
        if dice.chance(0.92):
            at = later(at, 5)
            log.add("Release Invoice", at, dice.person("controller", 2))
        else:
            fault = "Blocks are respected"
    at = later(max(at, due - 8 * DAY), 1.8)
    if not fault and dice.chance(0.007):
        at, fault = next_saturday(at), "No postings on days off"
    paid = {"amount": money(billed), "quantity": purchase.quantity, "invoice": number}
    log.add("Pay Invoice", at, dice.person("treasury", 3), fault, **paid)
    if fault != "Blocks are respected" and dice.chance(0.004):
        at = later(at, 4)
        log.add("Pay Invoice", at, dice.person("treasury", 3), "Paid once", **paid)
    return at


def run(purchase: Purchase) -> None:
    ordered = {"amount": money(purchase.amount), "quantity": purchase.quantity}
    log.add("Create Request", purchase.at, purchase.requester, "", **ordered)
    if dice.chance(0.05):
        log.add("Reject Request", later(purchase.at, 1.5, 0.8), dice.person("manager", 9))
        return
    unapproved = dice.chance(0.008)
    at = later(purchase.at if unapproved else approve(purchase), 0.6)
    buyer = dice.person("buyer", 8)
    log.add("Send Order", at, buyer, "Approved before ordering" if unapproved else "", **ordered)

    deliveries = [purchase.quantity]
    if purchase.quantity >= 10 and dice.chance(0.15):
        part = purchase.quantity // 2
        deliveries = [part] if dice.chance(0.1) else [part, purchase.quantity - part]
    for quantity in deliveries:
        at = later(at, 5)
        if dice.chance(0.005):
            log.add("Receive Goods", at, buyer, "Buyers do not receive", quantity=quantity)
        else:
            counted = "" if dice.chance(0.005) else quantity
            log.add("Receive Goods", at, dice.person("warehouse", 6), quantity=counted)
    at = settle(purchase, later(at, 2))
    log.add("Close Order", later(at, 1), "system")


if __name__ == "__main__":
    for number, purchase in enumerate(purchases(), start=10001):
        log.begin_case(f"PO-{number}", vendor=purchase.vendor)
        run(purchase)
    log.save()
