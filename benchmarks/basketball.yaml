# Short names of NBA teams.
en:
  - {means: cavaliers, words: "Cavaliers, Cavs"}
  - {means: mavericks, words: "Mavericks, Mavs"}
  - {means: sixers, words: "76ers, Sixers"}
  - {means: timberwolves, words: "Timberwolves, Wolves"}
  - {means: los_angeles, words: "Los Angeles, LA"}
