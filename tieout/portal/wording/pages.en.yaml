# The words of the portal's pages.
moment: MMM d, y, HH:mm 'UTC'
more: and {count:,} more
nav:
  label: Sections
  skip: Skip to the content
  briefing: Briefing
  find: Find
  rejected: Rejected
  runs: Runs
  home: Go to the briefing
  sign_in: Sign in
  sign_out: Sign out
  motto: Published only when every figure ties out.
status: {current: Current, outdated: Out of date, withdrawn: Withdrawn}
formats: {docx: Word, pdf: PDF, md: Markdown, html: Web page, csv: Facts as CSV}
home:
  title: The morning briefing
  empty: There are no reports here yet. They appear as soon as a run publishes them.
  new_flags: New risk flags
  no_new_flags: No flag is newly raised in the latest reports.
  more: All new flags in {title}
  all: All reports for {period}
  runs: Latest runs
  failed: The last run of {title} failed, so its reports may be missing or old.
  running: The last run of {title} has not finished.
  see_run: See the run
  no_run: No run is recorded.
  counts: "{published:,} published, {unchanged:,} unchanged, {skipped:,} skipped"
  rejected: "{count:,} in the rejected queue"
find:
  search: Search reports
  hint: Words, names or figures
  go: Search
  filters: Filters
  definition: Definition
  subject: Subject
  period: Period
  flag: Flag
  severity: Severity
  language: Language
  status: Status
  new: New flags only
  any: All
  not_withdrawn: Not withdrawn
  apply: Apply
  reset: Reset
  count: "{count:,} found"
  newest: The latest period first
  none: No report matches. Try fewer words or filters.
  first: Back to the latest
  next: Next page
report:
  overview: Overview
  tied: "Ties out: {count:,} of {count:,} claims"
  hint: Select any figure to see how it was worked out.
  edited: Edited by {name}
  kept: Edited by {name}, and rechecked on newer data
  commentary: Commentary by {name}, not checked
  outdated: Do not rely on its figures.
  withdrawn: This report was taken back, and is kept only as a record.
  reason: "Reason: {reason}"
  earlier_version: This is version {version} of {latest}.
  read_latest: Read the latest
  lapsed: A later run replaced the edit by {name}, which no longer held. It is kept as version {version}.
  compare: Compare
  earlier: Previous period
  later: Next period
  export: Export
  related: See also
  period_overview: The period's overview
  in_this_language: Read in English
  run: The run that wrote it
proof:
  title: Trace
  close: Close
  failed: The trace could not be loaded. Reload the page and try again.
  holds: {"True": "True", "False": "False", "None": Not known}
  cells: Cells used
  origin: Where they came from
  measure: Measure
  source: Source
  rows: Rows
  aggregates: {sum: Added up over the period, closing: The period's last balance, given: Taken as given}
  filter: Filter
  no_filter: None
  absent: It had no rows, so it counts as zero.
  loaded: Loaded
  read: Data as of
  form: Logical form
reasons:
  matches: Ties out with the source.
  wrong_value: Not the figure in the source.
  wrong_unit: Not in the source's unit.
  wrong_direction: The figure moved another way.
  wrong_size: The word does not fit the size of the change.
  wrong_subject: This is true of another subject.
  false_statement: The figures say otherwise.
  no_evidence: The report's evidence has no such figure.
  ambiguous: It is unclear which subject or measure is meant.
  unknown_name: The report's evidence has no such name.
  too_precise: More precise than the source.
  unreadable: The gate cannot tell what this figure claims.
faults:
  right: The right value
  should_be: It should be
  unread: The gate cannot account for these words.
  missing_flag: The {flag} flag is raised, so the text must give its figure and its limit.
  no_claim: The text makes no claim that can be checked.
versions:
  title: Versions
  one: Version
  numbered: Version {version}
  single: This report has only one version.
  same: Choose two versions below to compare them.
  restated: Restated figure
  removed: Words removed
  added: Words added
  moved: What changed in the source
  none_moved: Nothing. The versions rest on the same figures.
  peers_moved: The figures of other subjects changed, which can move ranks and medians.
  not_raised: not raised
  history: History
  left: Left
  right: Right
  cause: Written by
  by_run: A run
edit:
  open: Edit
  from_this: Edit from this text
  title: Reword this report
  text: Your text
  headline: Headline
  body: Body
  check: Check
  mend: Correct it for me
  mended: These words were changed, and no others. Read them before you save.
  unmended: No small edit mends this text.
  reasons: {wrong_value: figure, wrong_unit: unit, wrong_direction: direction, wrong_size: size,
            wrong_subject: name, wrong_measure: measure, wrong_period: period, other: statement}
  save: Save as {name}
  cancel: Cancel
  hint: >-
    Every figure must tie out, and every raised flag must stay. Sentences that the gate cannot check are
    published as your commentary. Your edit survives reruns for as long as its figures hold.
  verdict: The gate's verdict
  fails: This text cannot be saved
  failed: The text could not be checked just now. It is still here.
  commentary: The shaded sentences cannot be checked, and will be shown as commentary.
  refused: Not saved. Put right the faults that the gate lists.
  incomplete: Not saved. A report needs a headline and a body.
  unchanged: Not saved, since the text is unchanged.
  superseded: >-
    Not saved: version {version} was published while you were editing. The editor now holds that version.
    Your own text is just below, with your changes marked, for you to make them again.
  closed: Only a current report can be edited.
  yours: Your unsaved text
rejected:
  title: Rejected reports
  count: "{count:,} in the queue"
  none: The queue is empty. Every report tied out.
  faults: "Faults: {count:,}"
  missing: "Missing flag: {flag}"
  not_published: This text did not pass the gate, and was never published.
  made_good: A later run has made it good.
  published: Published version
  why: What is wrong
  altered: The text or its evidence changed after it was checked.
runs:
  one: Run
  latest: The latest {count}
  backfill: Backfill
  as_of: as known on {day}
  states: {complete: Complete, partly: "Complete, with rejections", failed: Failed, running: Not finished}
  counts:
    {published: Published, rejected: Rejected, unchanged: Unchanged, skipped: Skipped, outdated: Out of date}
  model_share: Model wording
  time: Time
  seconds: "{:,.1f} s"
  rows: "{:,} rows"
  stage_times: Time by stage
  stages:
    {extract: Extract, quality: Quality, measure: Measure, plan: Plan, word: Word, compose: Compose,
     validate: Validate, publish: Publish}
  wording: Who worded the passages
  passages: {model: The model, reused: The phrasebook, draft: The draft}
  sources: Sources
  queue: Open the queue
  notices: Notices
  quality: Quality checks
  met: "{met:,} of {count:,} were met"
  outcomes: {met: Met, set_aside: Set aside, stopped: Stopped the run}
api:
  title: JSON API
  about: >-
    It gives what you may read here. A browser uses your sign-in, and a script sends
    “Authorization: Bearer TOKEN”.
  send: Send
  gives: Gives
  schemas: Schemas
problems:
  not_found: There is nothing at this address that you may read.
  signed_out: You are not signed in.
  no_access: "{name} has no access to this portal. Ask whoever runs it."
  not_the_proxy: Open the portal through its proxy. A proxy's own address belongs in TIEOUT_PORTAL_PROXY_ADDRESSES.
  sign_in_failed: Sign-in did not succeed. Try again.
  provider_failed: The sign-in provider did not answer. Try again shortly.
  no_name: The sign-in provider gave no verified {claim} for you.
  read_only: You may read this report, but not edit it.
  too_long: A report may have at most {most} characters. Go back and shorten it.
  too_many: At most {most} reports can be exported here at once. Narrow the search.
  store_failed: The store did not answer. Try again shortly.
  bad_request: "This request cannot be served: {why}"
