# The words around a report, when it is shown or exported.
title: Tieout reports
flags: Flags
columns: {flag: Flag, measure: Measure, severity: Severity, state: State}
severities: {critical: critical, warning: warning, info: info}
states: {new: new, continuing: continuing, cleared: cleared, not_evaluated: not evaluated}
separator: ", "
stamp: version {version}, {claims} claims checked
stop: ". "
fonts:
  sans: [Segoe UI, Helvetica Neue, Liberation Sans, Arial, Noto Sans, DejaVu Sans, Libertinus Serif]
  serif: [Libertinus Serif]
bases: {year_to_date: year to date, annual_rate: at an annual rate}
prices: {current: at current prices, constant: at constant prices}
months: [Jan, Feb, Mar, Apr, May, Jun, Jul, Aug, Sep, Oct, Nov, Dec]
periods:
  day: "{month} {day}, {year}"
  week: Week {part}, {year}
  month: "{month} {year}"
  quarter: Q{part} {fiscal}
  year: "{fiscal}"
  calendar: "{year}"
  fiscal: FY{year}
  to_date: "{period} to date"
figures:
  caption: Key figures
  change: Change
  with_basis: "{label} ({basis})"
  points: "{number} pts"
  steady: little changed
  eq: unchanged
  final: Final
charts:
  span: "{first} to {last}"
  pair: "{name}: {value}"
  waterfall: "{measure}: change by {noun}"
  effects: "{measure}: what moved it"
  moved: "{before} in {base} to {now} in {period}"
  others: "{count:,} others"
  unallocated: Unallocated
  net: Net change
  rate_effect: Rate effect
  mix_effect: Mix effect
  rank_value: "{measure}: rank among {plural}"
  rank_growth: "{measure}: {plural} ranked by growth"
  rank_diff: "{measure}: {plural} ranked by change"
  value: "{period}"
  growth: Growth from {base} to {period}
  diff: Change from {base} to {period}
  score: Score by period
marks:
  outdated: "Outdated: {reason}"
  withdrawn: "Withdrawn: {reason}"
  edited: Edited by {author}
  commentary: " [Commentary by {author}, not checked]"
  none: No published reports match.
  no_charts: Charts are left out of a file of more than {count} reports.
digest:
  title: "{title}, {period}"
  flagged: "{title}: {count}"
  flag_count: 1 new flag
  flag_counts: "{count:,} new flags"
  flags: New flags
  flag: "{flag} ({severity})"
  reports: Reports
  revised: revised
  more: "{count:,} more are not listed."
  run: "This run: {published:,} published, {rejected:,} rejected, {skipped:,} skipped, {unchanged:,} unchanged."
