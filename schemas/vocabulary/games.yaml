# Words for a contest between two sides, and for a league table.
en:
  - {sense: win, verb: [beat, beats, beat, beating], noun: win}
  - {sense: win, verb: [defeat, defeats, defeated, defeating], noun: victory}
  - {sense: win, verb: [top, tops, topped, topping]}
  - {sense: win, size: small, verb: [edge, edges, edged, edging]}
  - {sense: win, size: large, verb: [rout, routs, routed, routing]}
  - {sense: lose, verb: [lose, loses, lost, losing]}
  - {sense: lose, verb: [fall, falls, fell, falling]}
  - {sense: draw, verb: [draw with, draws with, drew with, drawing with]}
  - {sense: draw, verb: [tie, ties, tied, tying]}
  - {sense: lead, verb: [lead, leads, led, leading], noun: lead, phrase: ahead}
  - {sense: trail, verb: [trail, trails, trailed, trailing], noun: deficit, phrase: behind}
  - {sense: top, verb: [lead, leads, led, leading]}
  - {sense: top, verb: [pace, paces, paced, pacing]}
  - {sense: tally, verb: [score, scores, scored, scoring]}
  - {sense: tally, verb: [finish with, finishes with, finished with, finishing with]}
  - {sense: tally, verb: [put up, puts up, put up, putting up]}
  - {sense: add, verb: [add, adds, added, adding]}
  - {sense: add, verb: [contribute, contributes, contributed, contributing]}
  - {sense: add, verb: [chip in, chips in, chipped in, chipping in]}
  - {sense: home, phrase: at home}
  - {sense: away, phrase: on the road}
  - {sense: away, phrase: away from home}
  - sense: win
    also: >-
      win+, won, beaten, prevail+, downed, overcame, overcome, outlast+, upset, knock+ off, took down,
      take+ down, held off, hold+ off, took, take+, outscore+, out-score+, outplay+, triumph+, victorious,
      got past, dispatch+, pull+ away, coast+, outrebound+, out-rebound+, outshot, out-shot
  - {sense: win, size: large, also: "blew out, blow+ out, blowout, crush+, thrash+, trounce+, demolish+"}
  - {sense: lose, also: "loss, fallen, succumb+, in the defeat, in defeat, losing effort"}
  - {sense: draw, also: "draw+, drew, drawn, tie+, level, deadlocked"}
  - {sense: lead, also: "up by, advantage, cushion"}
  - {sense: trail, also: down by}
  - {sense: rally, also: "rally, rallied, rallies, battle+ back, came back, come+ back, comeback, fought back, storm+ back"}
  - sense: top
    also: >-
      led the way, lead+ the way, spearhead+, team-high, team high, team-best, team-leading, top scorer,
      leading scorer, high-point man, top-score+, carried the load, led the charge
  - {sense: best, also: "game-high, game high, game-best, game-leading, led all scorers, match-high"}
  - {sense: next, also: "next, follow+, follow+ up, right behind, close behind, far behind"}
  - sense: tally
    also: >-
      tally, tallied, tallying, total+, collect+, accrue+, accumulate+, amass+, drop+, supply, supplied,
      supplying, provide+, post+, record+, register+, notch+, grab+, dish+ out, hand+ out, pull+ down,
      pour+ in, shot, shoot, went, going, hit, made, commit+, finish+, supplement+, net+, manage+, haul+ in
  - {sense: add, also: "pitch+ in"}
  - {sense: allow, also: "held, hold+, limit+, force+, allow+, elicit+, restrict+, concede+"}
  - {sense: home, also: "home, host, hosts, hosted, hosting, play host"}
  - {sense: away, also: "road, visiting, travel+"}
  - {sense: feat, reaches: [2, 10], also: "double-double, double double"}
  - {sense: feat, reaches: [3, 10], also: "triple-double, triple double"}
  - {sense: feat, reaches: [1, 10], also: "double figures, double digits, double-digit, double-digits"}
  - {sense: side, also: "team+, club+, side+, squad+"}
  - {sense: member, also: "player+, scorer+"}
  - sense: elsewhere
    also: >-
      season, career, favorite, favourite, in a row, straight, consecutive, streak, stretch, span, per game, averaging, averaged,
      averages, games, contests, outings, tries, meetings, seed, standings, conference, division, on the year,
      remaining, left, at times, as many as
  - {sense: unseen, also: "season-high, career-high, back-to-back, last place"}
  - sense: fixture
    also: >-
      next game, next match, on deck, up next, next up, head+ to, head+ back, travel+, await+,
      face off, face, take on, play host, again on, look+ to, back in action, matchup,
      showdown, play on, tangle with
  - {sense: plain, also: "game, match, contest, night, evening, afternoon, effort+, margin"}

  - {means: won, words: "won, wins, victories, W", none: winless, good: up}
  - {means: lost, words: "lost, lose, losses, defeats, beaten, L", none: "unbeaten, undefeated", good: down}
  - {means: drawn, words: "drawn, drew, draws, D"}
  - {means: played, words: "played, MP, GP", hints: "matches, games, fixtures, outings"}
  - {means: scored, good: up, words: "goals for, goals scored, GF, attack", hints: "goals, scored, scoring, scorers, netted"}
  - {means: conceded, good: down, words: "goals against, conceded, GA, let in, defence, defense", hints: "allowed, shipped"}
  - {means: goal_difference, words: "goal difference, GD"}
  - {means: points, good: up, words: "points, pts", hints: "score, scored"}
  - {means: position, words: "position, pos, rank"}

zh:
  - {sense: win, also: "战胜, 击败, 力克, 险胜, 取胜, 获胜, 赢, 胜, 力擒"}
  - {sense: win, size: large, also: "大胜, 狂胜, 大败"}
  - {sense: lose, also: "不敌, 负于, 输给, 惜败, 告负, 落败, 输, 负"}
  - {sense: draw, also: "战平, 打平, 逼平, 握手言和"}
  - {sense: lead, also: 领先}
  - {sense: trail, also: 落后}
  - {sense: rally, also: 逆转}
  - {sense: top, also: "全队最高, 领衔"}
  - {sense: best, also: 全场最高}
  - {sense: tally, also: "得到, 拿下, 砍下, 贡献, 送出, 抢下, 得, 命中"}
  - {sense: home, also: 主场}
  - {sense: away, also: 客场}
  - {sense: feat, reaches: [2, 10], also: 两双}
  - {sense: feat, reaches: [3, 10], also: 三双}
  - {sense: feat, reaches: [1, 10], also: "上双, 两位数"}
  - {sense: side, also: "球队, 全队, 队"}
  - {sense: member, also: "球员, 名球员, 人"}
  - {sense: elsewhere, also: "赛季, 生涯, 场均, 连胜, 连败"}
  - {sense: fixture, also: "下一场, 接下来"}

  - {means: won, words: "胜, 赢, 取胜, 获胜, 胜场, 胜利, 赢球, 赢下"}
  - {means: lost, words: "负, 输, 败, 失利, 输球, 告负, 负场, 输掉, 败仗", none: "不败, 未尝败绩, 未尝一败"}
  - {means: drawn, words: "平, 平局, 战平, 打平"}
  - {means: played, words: "场次, 已赛", hints: "比赛, 场, 轮, 战"}
  - {means: scored, words: "进球, 攻入, 打入, 打进, 攻进, 进, 入球", hints: "球, 进攻, 火力"}
  - {means: conceded, words: "失球, 丢球, 失, 丢, 被攻入, 被攻破, 被打进, 被对手攻入, 被对手打进", hints: 防守}
  - {means: goal_difference, words: "净胜球, 净胜"}
  - {means: points, words: "积分, 得分, 积, 分"}
  - {means: position, words: "名次, 排名"}
  - {means: rebounds, words: "篮板, rebounds"}
  - {means: assists, words: "助攻, assists"}
