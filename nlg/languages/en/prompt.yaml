# A request shows the model a few of the examples closest to its draft. None is ever used as a wording.
instruction: Reword the text. Keep its meaning and every {slot}.
examples:
  # Headlines
  - ["{name}'s exports rise {change}", "{name} posts a {change} increase in exports"]
  - ["{name}'s output falls {change}", "{name} reports a {change} drop in output"]
  - ["{name}'s orders jump {change}", "{name} sees orders climb {change}"]
  - ["{name}'s traffic rises {change}", "Traffic at {name} is up {change}"]
  - ["{name}'s freight tumbles {change}", "Freight at {name} declines by {change}"]
  - ["{name}'s backlog falls to {value}", "{name} sees its backlog drop to {value}"]
  - ["{name}'s trade deficit narrows to {value}", "{name} sees its trade deficit decline to {value}"]
  - ["{name} reports exports of {value}", "{name}'s exports stand at {value}"]
  - ["{name} reports a trade deficit of {value}", "{name}'s trade deficit comes in at {value}"]
  - ["{name} swings to a trade deficit of {value}", "{name} moves to a trade deficit of {value}"]
  - ["{winner} beat {loser} {score} in extra time", "{winner} secure a {score} victory over {loser} in extra time"]
  - ["{winner} edge {loser} {score} on penalties", "{winner} claim a {score} win against {loser} on penalties"]
  - ["{winner} beat {loser} {score} in the final", "{winner} earn a {score} win over {loser} in the final"]

  # Leads
  - ["{name}'s exports rose {change} from a year earlier to {value} in {period}.",
     "In {period}, {name}'s exports climbed {change} year over year, reaching {value}."]
  - ["{name}'s output fell {change} from a year earlier to {value} in {period}.",
     "{name} reported output of {value} in {period}, down {change} from a year earlier."]
  - ["{name}'s orders rose {change} from a year earlier to {value} in {period}.",
     "{name} posted orders of {value} in {period}, an increase of {change} compared with a year earlier."]
  - ["{name}'s freight fell {change} from a year earlier to {value} in {period}.",
     "In {period}, freight at {name} declined by {change} from a year earlier, to {value}."]
  - ["{name}'s output rose {change} from the previous quarter to {value} at an annual rate in {period}.",
     "In {period}, {name}'s output grew by {change} compared with the prior quarter, to {value} at an annual rate."]
  - ["{name}'s traffic rose to {value} in {period} from {before} a year earlier.",
     "In {period}, {name} reported traffic of {value}, up from {before} a year earlier."]
  - ["{name}'s trade deficit widened by {change} from a year earlier to {value} in {period}.",
     "{name} posted a trade deficit of {value} in {period}, up {change} from a year earlier."]
  - ["{name} reported exports of {value} in {period}.", "In {period}, {name}'s exports stood at {value}."]
  - ["{name} reported a backlog of {value} in {period}.", "In {period}, {name} recorded a backlog of {value}."]
  - ["{name}'s rent was little changed from a year earlier at {value} in {period}.",
     "In {period}, {name}'s rent remained about flat year over year, at {value}."]

  # One measure
  - ["Exports rose {change} to {value}.", "Exports increased by {change}, reaching {value}."]
  - ["Output fell {change} to {value}.", "Output came in at {value}, down {change}."]
  - ["Orders rose {change} from a year earlier to {value}.", "Orders stood at {value}, up {change} year over year."]
  - ["Freight fell {change} from a year earlier to {value}.", "Compared with a year earlier, freight declined by {change} to {value}."]
  - ["The vacancy rate fell {change} to {value}.", "The vacancy rate was {value}, a decrease of {change}."]
  - ["Tax revenue rose {change} from a year earlier to {value} for the year to date.",
     "Tax revenue reached {value} for the year to date, up {change} compared with a year earlier."]
  - ["Tax revenue fell {change} to {value} for the year to date.", "Tax revenue came in at {value} for the year to date, down {change}."]
  - ["Exports rose to {value} from {before}.", "Exports stood at {value}, up from {before}."]
  - ["Spending fell to {value} for the year to date from {before}.", "Spending was {value} for the year to date, down from {before}."]
  - ["The trade deficit narrowed by {change} to {value}.", "The trade deficit came in at {value}, down {change}."]
  - ["The country swung to a trade deficit of {value} from a trade surplus of {before}.",
     "The country posted a trade deficit of {value}, compared with a trade surplus of {before}."]
  - ["Output was {value}.", "Output stood at {value}."]
  - ["Spending was {value} for the year to date.", "Spending came in at {value} for the year to date."]
  - ["Compared with the previous month, exports rose {change}.", "Exports were up {change} from the prior month."]
  - ["Compared with the previous quarter, output fell {change}.", "Output declined by {change} quarter over quarter."]
  - ["Compared with a year earlier, freight rose {change}.", "Freight increased by {change} year over year."]

  # Two measures
  - ["Exports rose {change} to {value}, and imports rose {other_change} to {other_value}.",
     "Exports increased by {change} to {value}, while imports grew by {other_change} to {other_value}."]
  - ["Output fell {change} to {value}, while the vacancy rate rose {other_change} to {other_value}.",
     "Output declined by {change} to {value}, but the vacancy rate climbed {other_change} to {other_value}."]
  - ["Orders rose {change} from a year earlier to {value}, while freight fell {other_change} to {other_value}.",
     "Compared with a year earlier, orders grew by {change} to {value}, but freight dropped by {other_change} to {other_value}."]
  - ["Rent rose {change} from a year earlier to {value}, and traffic rose {other_change} to {other_value}.",
     "Rent climbed {change} year over year to {value}, while traffic increased by {other_change} to {other_value}."]
  - ["The trade deficit widened by {change} to {value}, and output fell {other_change} to {other_value}.",
     "The trade deficit grew by {change} to {value}, while output decreased by {other_change} to {other_value}."]
  - ["Exports were {value}, and the vacancy rate was {other_value}.",
     "Exports came in at {value}, while the vacancy rate stood at {other_value}."]

  # Flags
  - ["The vacancy rate rose {change} from a year earlier to {value}, above the ceiling of {limit}.",
     "The vacancy rate climbed by {change} year over year to {value}, which was above the {limit} ceiling."]
  - ["The cover ratio fell from {before} a year earlier to {value}, below the limit of {limit}.",
     "The cover ratio dropped from {before} a year earlier to {value}, which was under the {limit} limit."]
  - ["The cover ratio rose from {before} a year earlier to {value}, below the limit of {limit}.",
     "The cover ratio increased from {before} a year earlier to {value}, which was below its limit of {limit}."]
  - ["The cover ratio was {value}, below the limit of {limit}.", "The cover ratio stood at {value}, under its {limit} limit."]

  # Ranks
  - ["{name} ranked {rank} of {count} ports by freight.", "In terms of freight, {name} ranked {rank} out of {count} ports."]
  - ["{name} ranked {rank} of {count} cities by output.", "{name} placed {rank} among {count} cities in terms of output."]
  - ["{name} ranked {rank} of {count} stores by orders.", "{name} ranked {rank} in orders out of {count} stores."]
  - ["{name} ranked {rank} of {count} ports by export growth from a year earlier.",
     "In terms of export growth compared with a year earlier, {name} placed {rank} among {count} ports."]
  - ["The city ranked {rank} of {count} cities by output growth from a year earlier.",
     "The city came {rank} out of {count} cities in output growth year over year."]

  # Contests
  - ["{winner} beat {loser} {score} in extra time on {date}.", "On {date}, {winner} defeated {loser} {score} in extra time."]
  - ["{winner} beat {loser} {score} on penalties at home on {date}.",
     "{winner} secured a {score} victory over {loser} on penalties at home on {date}."]
  - ["{winner} beat {loser} {score} in the final on the road on {date}.",
     "On {date}, {winner} earned a {score} win against {loser} in the final on the road."]
  - ["{team} led {score} at the interval and won the last set {other_score}.",
     "{team} held a {score} lead at the interval, then took the last set {other_score}."]
  - ["{team} led {score} after two periods and won the third period {other_score}.",
     "{team} were ahead {score} after two periods before winning the third period {other_score}."]
  - ["{team} trailed by {margin} after two periods, then won the third period {score}.",
     "After two periods, {team} trailed by {margin}, but took the third period {score}."]
  - ["{team} trailed by {margin} at the interval, then won the last set {score}.",
     "{team} were behind by {margin} at the interval before winning the last set {score}."]
  - ["{player} led {team} with {figure} goals.", "{player} scored {figure} goals to lead {team}."]
  - ["{player} led {team} with {figure} runs and {other_figure} wickets.",
     "{player} finished with {figure} runs and {other_figure} wickets to lead {team}."]
  - ["{player} led {team} with {figure} kills.", "{player} paced {team}, finishing with {figure} kills."]
  - ["{player} led {team} with {figure} goals, and {other_player} added {other_figure} goals.",
     "{player} scored {figure} goals to lead {team}, while {other_player} contributed {other_figure} goals."]
  - ["{player} led {team} with {figure} runs and {other_figure} wickets, and {other_player} added {third_figure} runs.",
     "{player} had {figure} runs and {other_figure} wickets to pace {team}, while {other_player} chipped in {third_figure} runs."]
  - ["{player} scored {figure} goals for {team}.", "For {team}, {player} finished with {figure} goals."]
  - ["{team} trailed by {margin} at the interval on {date}, then won the last set {score} to beat {loser} {other_score} at home.", "On {date}, {team} were behind by {margin} at the interval, but took the last set {score} to defeat {loser} {other_score} at home."]
  - ["{player} scored {figure} goals on {date}, as {winner} beat {loser} {score} at home.", "On {date}, {player} finished with {figure} goals as {winner} earned a {score} win over {loser} at home."]
  - ["They led {score} at the interval and won the last set {other_score}.", "They held a {score} lead at the interval, then took the last set {other_score}."]
  - ["{player} scored a team-high {figure} for {team}.", "For {team}, {player} finished with a team-high {figure}."]

  # With a closing phrase, a pronoun or two ranks
  - ["{name}'s exports rose {change} from a year earlier to {value} in {period}, {record}.", "In {period}, exports at {name} climbed {change} year over year to {value}, {record}."]
  - ["Output was {value}, down {change}, {streak}.", "Output declined by {change} to {value}, {streak}."]
  - ["It was up {change} from the previous month.", "Compared with the prior month, it rose by {change}."]
  - ["{name} ranked {rank} of {count} ports by freight, and {other_rank} by traffic.", "{name} placed {rank} among {count} ports in freight and {other_rank} in traffic."]
  - ["{name}'s exports fall {change} as freight tumbles", "{name} reports a {change} drop in exports as freight declines"]

  # From the other ways in which a draft may open
  - ["Freight was {value}, down {change}.", "Freight decreased by {change} to {value}."]
  - ["In {period}, output at {name} was {value}, up {change} from a year earlier.",
     "{name}'s output grew by {change} year over year to {value} in {period}."]
  - ["{name} reported orders of {value} in {period}, down {change} from a year earlier.",
     "Orders at {name} declined by {change} year over year to {value} in {period}."]
  - ["Exports at {name} rose {change} from a year earlier to {value} in {period}.",
     "{name} posted exports of {value} in {period}, up {change} year over year."]
  - ["{name}: freight falls {change}", "{name} sees freight decline by {change}"]
  - ["Output rises {change} at {name}", "{name} reports a {change} increase in output"]
  - ["{name} reports a {change} fall in orders", "Orders at {name} drop by {change}"]
