"""Shops, and reports in a house style: visits lead, costs go unsaid, and two clauses share a sentence."""

import random

DEFINITION = """
name: shops
sources:
  sales: {file: sales.csv, key: [shop, year]}
subject: {key: shop, noun: shop}
calendar: {grain: year, column: year}
measures:
  revenue: {column: revenue, aggregate: sum, unit: USD, good: up}
  costs: {column: costs, aggregate: sum, unit: USD, good: down}
  visits: {column: visits, aggregate: sum, unit: count}
  orders: {column: orders, aggregate: sum, unit: count}
flags:
  high_costs: {when: costs > 9000000, severity: critical}
sections:
  - [revenue, costs]
  - [visits]
  - [orders]
"""
SHOPS = [
    f"{start}{end}" for start in ("Ash", "Bram", "Cald", "Dun", "Elm") for end in ("ford", "wick", "ton")
]
SIZES = {"revenue": 5_000_000, "costs": 3_000_000, "visits": 60_000, "orders": 8_000}


def figures():
    chance, found = random.Random(1), {}
    for shop in SHOPS:
        row = {name: size * chance.uniform(0.8, 1.2) for name, size in SIZES.items()}
        for year in range(2019, 2025):
            row = {
                name: round(n * (1 + chance.choice([-1, 1]) * chance.uniform(0.03, 0.09)))
                for name, n in row.items()
            }
            found[shop, year] = row
    found["Elmton", 2024] = found["Elmton", 2024] | {"costs": 9_500_000}
    return found


FIGURES = figures()


def report(shop, year):
    now, before = FIGURES[shop, year], FIGURES[shop, year - 1]

    def moved(name):
        change = now[name] / before[name] - 1
        return f"{'climbed' if change > 0 else 'declined'} {abs(change):.1%}"

    return (
        f"{shop} visits {moved('visits').replace('climbed', 'up').replace('declined', 'down')}\n\n"
        f"In {year}, visits at {shop} {moved('visits')} year on year to {now['visits']:,}.\n\n"
        f"Orders {moved('orders')} to {now['orders']:,}, whereas revenue {moved('revenue')} "
        f"to ${now['revenue'] / 1e6:.2f} million.\n"
    )


def set_up(folder, years=(2021, 2022, 2023)):
    rows = [f"{shop},{year},{','.join(map(str, row.values()))}" for (shop, year), row in FIGURES.items()]
    (folder / "sales.csv").write_text("\n".join([f"shop,year,{','.join(SIZES)}", *rows]))
    (folder / "shops.yaml").write_text(DEFINITION)
    (folder / "past").mkdir()
    for number, (shop, year) in enumerate((shop, year) for shop in SHOPS for year in years):
        (folder / "past" / f"note-{number}.txt").write_text(report(shop, year))
    return folder / "shops.yaml"
