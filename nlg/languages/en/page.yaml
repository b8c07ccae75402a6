# The words around a report, when it is shown or exported.
title: Tieout reports
flags: Flags
columns: {flag: Flag, measure: Measure, severity: Severity, state: State}
severities: {critical: critical, warning: warning, info: info}
states: {new: new, continuing: continuing, cleared: cleared, not_evaluated: not evaluated}
separator: ", "
stamp: version {version}, {claims} claims checked
