def is_small(amount: float) -> bool:
    return amount < 500
