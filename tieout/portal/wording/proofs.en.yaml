# A proof's steps. {0} is a form's first argument, {all} lists them, and {rows} is what its rows are called.
# :who, :what, :when and :flag name a word's kind. A :column is described; a :ranked is worked out too.
step: the result of step {}
steps: the results of steps {}
formula: "{measure}: {formula}"
list: ", "
units: {percent: "%", points: " points"}
words:
  "*": each period
  all: all
  unknown: a period that the evidence lacks
  prior: the period before
  year_ago: a year earlier
  now: the end of the day
  before: the start of the day
  "@margin": margin
  less: less than
  greater: more than
  less_eq: no more than
  greater_eq: at least
  eq: equal to
  not_eq: different from
  win: won
  lose: lost
  draw: drawn
  unbeaten: not lost
  winless: not won
  home: at home
  period: the period's own figure
  annual_rate: an annual rate
operations:
  value: "{1:what}"
  value_in: "{1:what} in {2:when}"
  value_of: "{1:what} for {0:who}"
  value_of_in: "{1:what} for {0:who} in {2:when}"
  number: "the number {0}"
  add: "{0} plus {1}"
  diff: "{0} minus {1}"
  mul: "{0} times {1}"
  div: "{0} divided by {1}"
  growth: "the percentage change from {1} to {0}"
  compound: "the yearly rate that compounds from {1} to {0}"
  steady: "a change of 1% or less from {1} to {0}"
  swing: "a change of sign from {1} to {0}"
  bounds: "the range that rounding allows for {0}"
  less: "{0} below {1}"
  greater: "{0} above {1}"
  less_eq: "{0} no more than {1}"
  greater_eq: "{0} at least {1}"
  eq: "{0} equal to {1}"
  not_eq: "{0} different from {1}"
  round_eq: "{0} about {1}"
  not: "this does not hold: {0}"
  and: "all of these hold: {all}"
  or: "at least one of these holds: {all}"
  count_if: "one if this is true, and zero if not: {0}"
  streak: "the periods in a row, counting back from the latest, with the equivalent of {0:column}"
  median_of: "the median of {all}"
  members: "{rows} ({0:who})"
  siblings: "{rows} in the same group as {0:who}"
  rows: "{rows}"
  columns: "measures set beside {1:what}"
  periods: "periods from {0:when} to {1:when}"
  unbroken: "periods from {0:when} to {1:when}"
  except: "{0} other than {1:text}"
  having: "{0} (those with figures)"
  passing: "{0} with {1:column}"
  filter: "{0} with {1:column} {3} {2}"
  filter_all: "{0}"
  all: "all {0} with {1:column} {3} {2}"
  most: "most {0} with {1:column} {3} {2}"
  by_period: "the equivalent of {0:column}"
  only: "exactly one is found among {0}"
  count: "the number of {0}"
  hop: "{1:column}, for {0}"
  sum: "the total of {1:column} over {0}"
  avg: "the average of {1:column} over {0}"
  median: "the median of {1:column} over {0}"
  max: "the highest {1:column} among {0}"
  min: "the lowest {1:column} among {0}"
  nth_max: "number {2} from the top in {1:column}, among {0}"
  nth_min: "number {2} from the bottom in {1:column}, among {0}"
  argmax: "whichever of {0} has the highest {1:column}"
  argmin: "whichever of {0} has the lowest {1:column}"
  nth_argmax: "whichever of {0} is number {2} from the top in {1:column}"
  nth_argmin: "whichever of {0} is number {2} from the bottom in {1:column}"
  rank: "its rank among its peers, from the highest, by {0:ranked}"
  rank_up: "its rank among its peers, from the lowest, by {0:ranked}"
  peers: "the number of peers, itself included, that have a figure for {0:column}"
  tied: "a peer has the same {0:ranked}"
  peer_median: "the peers' median of {0:column}"
  peers_with: "the number of peers with {0:column}"
  limit: "the limit of the {0:flag} flag"
  peer_limit: "the limit of the {0:flag} flag ({1} robust deviations from the peers' median)"
  raised: "the {0:flag} flag is raised"
  flag_is: "the {0:flag} flag is {1}"
  flag_is_of: "the {0:flag} flag is {1} at {2:who}"
  flagged: "the number of subjects whose {0:flag} flag is {1}"
  absent: "{0:who} has no rows for {1:what} in {2:when}"
  rate_effect: "the part of the change in {1:what} from {3:when} to {2:when} that comes from the ratios of the {0} themselves, each at its average weight"
  mix_effect: "the part of the change in {1:what} from {3:when} to {2:when} that comes from shifting weights among {0}"
  elapsed: "the share of {0:when} that has passed"
  period: "the report's figures cover {0:when}"
  compared: "the comparison is with {0:when}"
  weekday: "the day of the week of {0:when}, counting Monday as 1"
  basis: "{0:what} is given as {1}"
  member_of: "{0:who} belongs to {1:who}"
  opponent: "{0:who} played against {1:who}"
  venue: "{0:who} played {1}"
  behind: "{0:who} trailed {1:who} at a break"
  best_of_day: "{0:who} had the day's highest {1:what}"
  games: "the games {1} by {0:who} this season"
  run: "the games in a row {1} by {0:who}"
  ended_run: "the games in a row {1} by {0:who} before this one"
  recent: "the games {1} by {0:who} of its last {2}"
  table_points: "the table points of {0:who}, from this season's results"
  table_place: "the place of {0:who} in the table at {1}"
  table_size: "the number of sides in the table at {0}"
  highest: "the highest among {0}, with no tie: {1}"
  lowest: "the lowest among {0}, with no tie: {1}"
  peers_told: "the number of peers, itself included, that have the figures for this comparison"
