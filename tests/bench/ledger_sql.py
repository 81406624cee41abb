"""Sentences on the purchase ledger, each with the ways to count its failed cases in SQL.

The SQL uses what the ledger's generator guarantees, which favours DuckDB: steps keep their order,
and all but Receive Goods occur at most once in a case. It is also told the as-of time.
"""

AS_OF = "$as_of"


def events(activity: str) -> str:
    return f"(from log where a = '{activity}')"


def by_case(activities: list[str], having: str) -> str:
    wanted = " or ".join(f"a = '{activity}'" for activity in activities)
    return f"select count(*) from (select c from log where {wanted} group by c having {having})"


def invoices_paid(is_late: str) -> list[str]:
    """`is_late` reads the invoice's time i, and p, which is the as-of time if it is not paid."""
    joined = f"""select x.t i, coalesce(y.t, {AS_OF}) p
        from {events("Invoice")} x left join {events("Pay")} y using (c)"""
    grouped = f"""select min(t) i, if(count(*) = 2, max(t), {AS_OF}) p
        from log where a = 'Invoice' or a = 'Pay' group by c"""
    return [f"select count(*) from ({pairs}) where {is_late}" for pairs in (joined, grouped)]


def since_monday(time: str) -> str:
    return f"(epoch_us({time}) // 1000000 + 3 * 86400)"


def working_days_to(time: str) -> str:
    day = f"({since_monday(time)} // 86400)"
    return f"({day} // 7 * 5 + least({day} % 7 + 1, 5))"


def work_before(time: str) -> str:
    seconds = since_monday(time)
    day = f"({seconds} // 86400)"
    today = f"if({day} % 7 < 5, greatest(0, least({seconds} % 86400 - 32400, 28800)), 0)"
    return f"(({day} // 7 * 5 + least({day} % 7, 5)) * 28800 + {today})"


def lacking(trigger: str, partner: str) -> list[str]:
    return [
        f"select count(*) from {events(trigger)} anti join {events(partner)} using (c)",
        by_case([trigger, partner], f"count(*) = 1 and bool_or(a = '{trigger}')"),
    ]


OFF_WORK = f"""{since_monday("t")} // 86400 % 7 > 4
    or {since_monday("t")} % 86400 not between 32400 and 61199"""

PAIRS = {
    'every "Order" is preceded by "Approve"': lacking("Order", "Approve"),
    'every "Block" is accompanied by "Unblock"': lacking("Block", "Unblock"),
    'every "Invoice" is followed by "Pay" within 14 days': invoices_paid("p::date > i::date + 14"),
    'every "Invoice" is followed by "Pay" within 10 working days': invoices_paid(
        f"{working_days_to('p - interval 1 day')} >= {working_days_to('i')} + 10"
    ),
    'every "Invoice" is followed by "Pay" within 40 working hours': invoices_paid(
        f"{work_before('p - interval 1 second')} >= {work_before('i')} + 144000"
    ),
    'every "Request" is followed by "Order" after at least 48 hours': [
        f"""select count(*) from {events("Request")} x join {events("Order")} y using (c)
            where y.t < x.t + interval 48 hour""",
        by_case(["Request", "Order"], "max(t) < min(t) + interval 48 hour"),
    ],
    'every "Block" is directly followed by "Unblock"': lacking("Block", "Unblock"),
    'every "Invoice" is followed by "Pay" before "Block"': [
        f"""select count(*) from {events("Invoice")}
            anti join (from {events("Pay")} anti join {events("Block")} using (c)) using (c)""",
        by_case(["Invoice", "Pay", "Block"], "bool_or(a = 'Block') or not bool_or(a = 'Pay')"),
    ],
    'every "Receive Goods" is followed by its own "Invoice"': [
        by_case(["Receive Goods"], "count(*) > 1")
    ],
    'no "Approve" is preceded by "Request" with the same resource': [
        f"select count(*) from {events('Request')} join {events('Approve')} using (c, who)"
    ],
    'every "Pay" is preceded by "Invoice" with Amount >= Amount of the trigger': [
        f"""select count(*) from {events("Invoice")} y join {events("Pay")} x using (c)
            where y.m < x.m"""
    ],
    'no "Order" has Amount > 19000': [f"select count(*) from {events('Order')} where m > 19000"],
    'every "Pay" happens on a working day': [
        f"select count(*) from {events('Pay')} where {since_monday('t')} // 86400 % 7 > 4"
    ],
    "every event happens in working hours": [f"select count(distinct c) from log where {OFF_WORK}"],
    "every event lasts at most 2 hours": [
        "select count(distinct c) from log where t > s + interval 2 hour"
    ],
    "no event overlaps another": [
        """select count(distinct c) from
            (select c, s, lag(t) over (partition by c order by t) earlier from log)
            where s < earlier"""
    ],
    'every case has "Receive Goods" at most 1 time': [by_case(["Receive Goods"], "count(*) > 1")],
    'every case ends with "Pay"': ["select count_if(a = 'Request') - count_if(a = 'Pay') from log"],
    "every case lasts at most 60 days": [
        """select count(*) from
            (select c from log group by c having max(t)::date > min(t)::date + 60)"""
    ],
    'every case has total Amount of "Pay" <= total Amount of "Invoice"': [
        by_case(["Pay", "Invoice"], "sum(if(a = 'Pay', m, -m)) > 0"),
        f"""select count(*) from {events("Invoice")} y join {events("Pay")} x using (c)
            where y.m < x.m""",
    ],
    'every "Invoice" has total Amount of "Receive Goods" so far >= Amount': [
        by_case(["Receive Goods", "Invoice"], "sum(if(a = 'Invoice', m, -m)) > 0")
    ],
    'in cases that have "Change Price", every "Invoice" is followed by "Pay"': lacking(
        "Change Price", "Pay"
    ),
    'for each Vendor, no "Invoice" is preceded by "Invoice" with the same Amount within 7 days': [
        f"""select count(distinct x.c) from {events("Invoice")} x join {events("Invoice")} y
            using (v, m) where y.t < x.t and x.t::date <= y.t::date + 7""",
        f"""select count(*) from (select t, lag(t) over (partition by v, m order by t) earlier
            from {events("Invoice")}) where t::date <= earlier::date + 7""",
    ],
    'for each Vendor, every "Order" has total Amount of "Order" in the last 168 hours <= 60000': [
        f"""select count(*) from (select sum(m) over (partition by v order by t
            range interval 168 hour preceding) recent from {events("Order")})
            where recent > 60000"""
    ],
}
