# Association football's own words. List it before games, since drafts prefer the first term that fits.
en:
  - {sense: win, verb: [see off, sees off, saw off, seeing off]}
  - {sense: win, size: large, verb: [thrash, thrashes, thrashed, thrashing]}
  - {sense: lose, verb: [lose, loses, lost, losing], noun: defeat, phrase: in defeat}
  - {sense: draw, phrase: level}
  - {sense: away, phrase: away from home, also: away}
  - {sense: blank, phrase: goalless}
  - {sense: tally, about: red cards, verb: [receive, receives, received, receiving]}
  - {sense: tally, about: yellow cards, verb: [pick up, picks up, picked up, picking up]}
  - {sense: run, about: win, noun: winning run}
  - {sense: run, about: lose, noun: losing run}

zh:
  - {sense: win, size: small, phrase: 小胜}
  - {sense: blank, phrase: 互交白卷}
  - {sense: unrivalled, about: margin, phrase: 创当日最大比分胜利}
  - {sense: unrivalled, about: score, phrase: 进球数为当日最多}
  - {sense: tally, about: 进球, phrase: 打进, also: "攻入, 打入, 攻进"}
  - {sense: tally, about: 红牌, phrase: 吃到}
  - {sense: tally, about: 黄牌, phrase: 领到}
