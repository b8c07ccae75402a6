"""The floor: a plain Spark job that computes the figures of examples/sec-quarterly.yaml, and no more.

python -m benchmarks.floor FOLDER YEAR QUARTER OUTPUT
"""

import os
import sys

from pyspark.sql import SparkSession

_AMOUNTS = ("revenues", "net_income", "op_income", "cash", "cash_flow_op", "cur_assets", "cur_liab", "equity")
_QUERY = f"""
WITH latest AS (
    SELECT *, row_number() OVER (
        PARTITION BY symbol, end_date, fiscal_year, period_focus ORDER BY crawl_date DESC, amend DESC
    ) AS copy
    FROM filings WHERE period_focus = :quarter AND fiscal_year IN (string(:year), string(:year - 1))
), figures AS (
    SELECT symbol, int(fiscal_year) AS year, max(end_date) AS end_date,
        {", ".join(f"max(try_cast({name} AS decimal(38, 9))) AS {name}" for name in _AMOUNTS)}
    FROM latest WHERE copy = 1 GROUP BY symbol, fiscal_year
), compared AS (
    SELECT now.*, name,
        {", ".join(f"try_divide(now.{name}, ago.{name}) - 1 AS {name}_growth" for name in _AMOUNTS)},
        try_divide(now.op_income, now.revenues) AS margin,
        try_divide(now.op_income, now.revenues) - try_divide(ago.op_income, ago.revenues) AS margin_change,
        try_divide(now.cur_assets, now.cur_liab) AS current_ratio
    FROM figures now
    LEFT JOIN figures ago ON ago.symbol = now.symbol AND ago.year = now.year - 1
    LEFT JOIN (SELECT DISTINCT * FROM names) named ON named.symbol = now.symbol
    WHERE now.year = :year
)
SELECT *, current_ratio < 1 AS low_liquidity, revenues_growth < -0.25 AS revenue_slump,
    cash_flow_op < 0 AND cash_growth < -0.5 AS cash_burn, equity < 0 AS negative_equity,
    rank() OVER (PARTITION BY trunc(try_cast(end_date AS date), 'quarter') ORDER BY revenues DESC) AS rank
FROM compared
"""


def main() -> None:
    folder, year, quarter, output = sys.argv[1:]
    spark = (
        SparkSession.builder.master("local[*]")
        .config("spark.ui.enabled", "false")
        .config("spark.driver.host", "127.0.0.1")
        .config("spark.sql.shuffle.partitions", os.cpu_count())
        .getOrCreate()
    )
    spark.read.csv(f"{folder}/reports_2015_2017.csv", header=True).createTempView("filings")
    spark.read.csv(f"{folder}/symbols.txt", "symbol string, name string", "\t").createTempView("names")
    spark.sql(_QUERY, {"year": int(year), "quarter": quarter}).write.parquet(output)


if __name__ == "__main__":
    main()
