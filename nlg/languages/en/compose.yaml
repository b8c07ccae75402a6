# For --compose. The examples are never used as wordings.
instruction: >-
  You are a news writer. Rewrite the notes as a report that reads well: a headline, a blank line, then
  short paragraphs in the past tense. Give every fact once, and add none: no cause, no opinion and no
  forecast. A {slot} stands for a name, a date, a figure or a closing phrase. Copy each exactly, keep it with its own
  measure, and write no digit. A slot may also hold the sum, difference or quotient of two figures, as in
  {exports_value - imports_value}.
examples:
  - - |-
      {name}'s exports rise {exports_change}

      {name}'s exports rose {exports_change} from a year earlier to {exports_value} in {period}. Imports fell {imports_change} to {imports_value}, {record}.

      The vacancy rate rose {vacancy_change} to {vacancy_value}, above the ceiling of {vacancy_limit}. {name} ranked {exports_rank} of {exports_count} ports by exports.
    - |-
      Exports at {name} climb {exports_change}

      In {period}, {name} reported exports of {exports_value}, up {exports_change} from a year earlier. Imports, by contrast, declined {imports_change} to {imports_value}, {record}. Exports exceeded imports by {exports_value - imports_value}.

      Meanwhile, the vacancy rate climbed {vacancy_change} to {vacancy_value}, which was above the ceiling of {vacancy_limit}. Among {exports_count} ports, {name} ranked {exports_rank} by exports.
  - - |-
      {name}'s orders fall {orders_change}

      {name}'s orders fell {orders_change} from the previous month to {orders_value} in {period}. Freight fell {freight_change} to {freight_value}, and rent rose {rent_change} to {rent_value}. The backlog was {backlog_value}.
    - |-
      {name} sees orders drop {orders_change}

      Orders at {name} stood at {orders_value} in {period}, down {orders_change} from the previous month. Freight also declined, falling {freight_change} to {freight_value}. Rent, however, increased {rent_change} to {rent_value}, while the backlog came in at {backlog_value}.
letters: "a-zA-Z ,;:'"
times: " times"
judgement: |-
  (?xi) \b(?:
    therefore | thus | hence | so | consequently | accordingly | in\ turn | as\ a\ result
    | result(?:s|ed|ing)?\ in | (?:leads?|led|leading)\ to | contribut\w+\ to
    | on\ (?:the\ |an?\ )?(?:lower|higher|greater|weaker|stronger|rising|falling|rise|fall|drop|increase|decline)
    | (?:strong|solid|healthy|robust|impressive|good|modest|mere|significant|substantial|gradual|steep)(?:ly)?
    | notabl[ey] | size?able | major | key | large | small | slim | far | much | very
    | held\ off | hung\ on | (?:only|just|merely|barely)(?=\ \{)
    | again | continu(?:e|es|ed|ing) | further | already
  )\b
opinion: |-
  (?xi) \b(?:
    after | following | ma(?:de|kes?|king)(?!\ up) | remain(?:s|ed)? | stay(?:s|ed)? | still
    | (?:bring|brought|leav|left|giv|gave|produc|generat|yield|boost|lift|rais|cut|reduc|lower(?=ed|ing)|erod)
      (?:e|es|s|ed|t?ing)?
  )\b
clumsy: |-
  (?xi) \b([a-z]+)\ \1\b | \ [,;:.] | \ \  | \}\{ | \}[a-z] | [a-z]\{ | [,;:](?!\ [a-z{])
  | \}-[a-z]+\.$
  | \b(?:stood|amounted|came\ in)\ \{
  | \b(?:an?|the)\ (?:an?|the|of|to|at|in|by|from|and|was|were|fell|rose|grew)\b
  | \b(?:at|of|to|by|from|with)\ (?:at|of|to|by|from|in|and|was|were)\b
  | \b(?:an?|the|at|of|to|by|from|with|and|but|was|were)(?:[;:.]|$)
main_clause: |-
  (?xi) (?!(?:and|but|although|though|while|whereas|when|with|as|after|before|despite|which|who|compared)\b)
  (?!\w+ing\ (?:by|to|at|from|an?|the|\{))
  .*\b(?:(?!compared)\w+ed|was|were|had|rose|fell|grew|sank|shrank|slid|stood|came|swung|hit|made|won|lost|beat
    |drew|led|took|held|saw|shot)\b
contrasts: {" but ": " and ", " yet ": " and ", " although ": " and ", " though ": " and ",
            "However, ": "", ", however,": ""}
aside: |-
  (?x) (?=(
    ,\ (?:who|which|meanwhile|however|though)\b[^,]*,
    | \ (?:only|just|merely|barely)(?=\ \{)
    | \ \([^)]*\) | \ an?\ [a-z -]{1,25}(?=\ \{) | (?<=[Tt]he)\ [a-z-]+(?=\ \{)
    | ,\ (?:\w+ing|as|while|but|with|which|despite|after|although|though|its|their|his|her|an?|the)\ [^,.]*
    | \ (at|off|in|on|against|for|during|despite|as|from|before|after|over)\ [^,.]*?(?=\ (?:at|off|in|on|against|for|with|to|and)\ |[,.])
  ))
