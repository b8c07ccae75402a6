# Words for a contest between two sides, and for a league table. docs/games.md lists the senses.
en:
  # Results
  - {sense: win, verb: [beat, beats, beat, beating], noun: win}
  - {sense: win, verb: [defeat, defeats, defeated, defeating], noun: victory}
  - {sense: win, size: small, verb: [edge, edges, edged, edging]}
  - {sense: win, size: small, verb: [squeeze past, squeezes past, squeezed past, squeezing past]}
  - {sense: win, size: large, verb: [rout, routs, routed, routing]}
  - {sense: win, size: large, verb: [crush, crushes, crushed, crushing]}
  - sense: win
    also: >-
      win+, winning, won, victories, beaten, prevail+, top, tops, topped, topping, downed, overcame, overcome,
      outlast+, upset, knock+ off, took down, take+ down, held off, hold+ off, took, take+, outplay+, triumph+,
      victorious, dispatch+, pull+ away, coast+, get+ past, got past, slip+ past, slipped past, see off, saw off,
      winning effort, past, were victorious, was victorious
  - {sense: win, size: large, also: "blew out, blow+ out, blowout, thrash+, trounce+, demolish+"}
  - {sense: lose, verb: [fall, falls, fell, falling], noun: loss, phrase: in defeat}
  - {sense: lose, about: run, verb: [lose, loses, lost, losing]}
  - {sense: lose, also: "losses, defeat, defeats, fallen, succumb+, in the defeat, losing effort, losing cause"}
  - {sense: draw, verb: [draw, draws, drew, drawing], noun: draw, phrase: tied}
  - {sense: draw, also: "drawn, level, tie+, tying, deadlocked"}
  - {sense: lead, verb: [lead, leads, led, leading], noun: lead, phrase: ahead}
  - {sense: lead, also: "led by, up by, were winning, was winning, advantage, cushion"}
  - {sense: trail, verb: [trail, trails, trailed, trailing], noun: deficit, phrase: behind, also: "down by, were losing"}
  - {sense: rally, verb: [rally past, rallies past, rallied past, rallying past]}
  - {sense: recover, verb: [fight back, fights back, fought back, fighting back]}
  - {sense: recover, verb: [come from behind, comes from behind, came from behind, coming from behind]}
  - {sense: recover, also: "rally, rallied, rallies, battle+ back, came back, come+ back, comeback, storm+ back"}
  - {sense: outdo, verb: [outscore, outscores, outscored, outscoring], noun: advantage, also: out-score+}
  - {sense: outdo, about: rebounds, verb: [outrebound, outrebounds, outrebounded, outrebounding], also: out-rebound+}
  - {sense: outdo, about: shots, verb: [outshoot, outshoots, outshot, outshooting], also: "out-shot, out-shooting"}
  - {sense: home, phrase: at home, noun: hosts, also: "home, host, hosted, hosting, play host"}
  - {sense: away, phrase: on the road, noun: visitors, also: "away from home, road, visiting, travel+"}

  # Figures
  - {sense: tally, verb: [score, scores, scored, scoring]}
  - {sense: tally, verb: [finish with, finishes with, finished with, finishing with]}
  - {sense: tally, verb: [put up, puts up, put up, putting up]}
  - {sense: tally, about: feat, verb: [post, posts, posted, posting]}
  - {sense: tally, about: three-pointers, verb: [make, makes, made, making]}
  - {sense: tally, about: turnovers, verb: [commit, commits, committed, committing]}
  - sense: tally
    also: >-
      tally, tallied, tallying, total+, collect+, accrue+, accumulate+, amass+, drop+, supply, supplied,
      supplying, provide+, post+, record+, register+, notch+, grab+, dish+ out, hand+ out, pull+ down,
      pour+ in, shot, shoot, went, going, hit, committing, finish+, supplement+, net+, manage+, haul+ in
  - {sense: add, verb: [add, adds, added, adding]}
  - {sense: add, verb: [contribute, contributes, contributed, contributing]}
  - {sense: add, verb: [chip in, chips in, chipped in, chipping in], also: pitch+ in}
  - sense: allow
    also: >-
      held, hold+, limit+, force+, allow+, elicit+, restrict+, concede+, gave up, give+ up, surrender+, let in,
      drew, drawing
  - {sense: miss, also: "miss+, misfire+ on"}
  - {sense: attempt, also: "attempt+, took, take+, tried, launch+, hoist+"}
  - {sense: blank, also: "scoreless, goalless, failed to score, did not score"}
  - {sense: shutout, also: "clean sheet, shut out, shutout"}
  - {sense: likewise, also: "as did, so did, as was, so was, did too, did the same, matched, equalled, equaled"}

  # Members
  - {sense: top, verb: [lead, leads, led, leading]}
  - {sense: top, verb: [pace, paces, paced, pacing]}
  - sense: top
    also: >-
      led by, led the way, lead+ the way, spearhead+, team-leading, top scorer, leading scorer, high-point man,
      top-score+, carried the load, led the charge
  - {sense: high, phrase: team-high, also: team-best}
  - {sense: best, phrase: game-high, also: "game-best, game-leading, led all scorers, match-high"}
  - {sense: next, also: "next, follow+, follow+ up, right behind, close behind, far behind"}
  - {sense: feat, reaches: [3, 10], noun: triple-double}
  - {sense: feat, reaches: [2, 10], noun: double-double}
  - {sense: feat, reaches: [1, 10], phrase: double figures, also: "double digits, double-digit"}
  - {sense: absent, also: "did not play, didn't play, sat out, sidelined, without"}

  # The day
  - {sense: unrivalled, about: margin, phrase: biggest win of the day, also: biggest win of the night}
  - {sense: unrivalled, about: score, phrase: highest score of the day, also: highest score of the night}
  - {sense: unrivalled, about: performance, phrase: most by any player, also: "most of the day, most of the night"}

  # The season
  - {sense: run, phrase: straight}
  - {sense: run, phrase: in a row, also: "consecutive, successive, streak, run"}
  - {sense: run, about: win, noun: winning streak, also: "win streak, winning run"}
  - {sense: run, about: lose, noun: losing streak, also: "skid, losing run"}
  - {sense: run, about: unbeaten, noun: unbeaten run, phrase: unbeaten, also: "unbeaten streak, undefeated"}
  - {sense: run, about: winless, noun: winless run, phrase: without a win, also: "winless, winless streak"}
  - {sense: ended, verb: [end, ends, ended, ending], also: "snap, snaps, snapped, snapping, halt+"}
  - {sense: gain, about: record, verb: [improve, improves, improved, improving]}
  - {sense: gain, about: place, verb: [climb, climbs, climbed, climbing]}
  - {sense: gain, about: place, verb: [move up, moves up, moved up, moving up], also: "rise+, rose, jump+"}
  - {sense: gain, about: first, verb: [go, goes, went, going]}
  - {sense: slip, about: record, verb: [fall, falls, fell, falling]}
  - {sense: slip, about: place, verb: [slip, slips, slipped, slipping]}
  - {sense: slip, verb: [drop, drops, dropped, dropping]}
  - {sense: stay, verb: [stay, stays, stayed, staying]}
  - {sense: stay, verb: [remain, remains, remained, remaining]}
  - {sense: first, phrase: top, also: top of the table}
  - {sense: last, phrase: bottom, also: "bottom of the table, last place"}
  - {sense: points, noun: points, also: "point, pts"}
  - {sense: table, noun: record, phrase: this season, also: "place, in the table, in the standings, on the season"}

  # Nouns
  - {sense: side, also: "team+, club+, side+, squad+"}
  - {sense: both, phrase: the teams, also: "teams, sides, clubs, both teams, both sides"}
  - {sense: rival, noun: opponents, also: "opponent, opposition"}
  - {sense: member, noun: players, also: "player, scorer+"}
  - {sense: another, also: "another, teammate+, someone"}
  - {sense: game, also: "game, games, match, matches, contest, contests, outing+, tries"}
  - {sense: plain, also: "night, evening, afternoon, effort+, margin, gone, himself, herself"}

  # What the evidence of one game cannot show
  - sense: elsewhere
    also: >-
      season, this season, on the season, career, favorite, favourite, in a row, straight, consecutive, streak,
      stretch, span, per game, averaging, averaged, averages, games, matches, contests, outings, tries, meetings,
      seed, standings, in the standings, conference, division, on the year, remaining, left, at times, as many as
  - {sense: unseen, also: "season-high, career-high, back-to-back, last place"}
  - {sense: throughout, also: "wire to wire, throughout, entirety, from start to finish, all game, all night"}
  - sense: fixture
    also: >-
      next game, next match, on deck, up next, next up, head+ to, head+ back, travel+, await+,
      face off, face, take on, play host, again on, look+ to, back in action, matchup,
      showdown, play on, tangle with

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
  - {sense: win, phrase: 战胜}
  - {sense: win, phrase: 击败}
  - {sense: win, phrase: 力克, also: "取胜, 获胜, 赢, 胜, 力擒"}
  - {sense: win, size: small, phrase: 险胜, also: 小胜}
  - {sense: win, size: large, phrase: 大胜}
  - {sense: win, size: large, phrase: 横扫, also: "狂胜, 大败"}
  - {sense: lose, phrase: 不敌, noun: 输球}
  - {sense: lose, phrase: 负于, also: "输给, 惜败, 告负, 落败, 输, 负"}
  - {sense: draw, phrase: 战平, also: "打平, 逼平, 握手言和, 平"}
  - {sense: lead, phrase: 领先}
  - {sense: trail, phrase: 落后}
  - {sense: rally, phrase: 逆转}
  - {sense: recover, phrase: 顽强, also: 后来居上}
  - {sense: outdo, phrase: 占优, noun: 攻势, also: "压制对手, 胜出"}
  - {sense: home, phrase: 主场}
  - {sense: away, phrase: 客场}

  - {sense: tally, phrase: 得到, also: "送出, 抢下, 得, 打出, 另有"}
  - {sense: tally, phrase: 拿下}
  - {sense: tally, size: large, phrase: 砍下}
  - {sense: tally, about: 三分球, phrase: 命中}
  - {sense: tally, about: 失误, phrase: 出现}
  - {sense: tally, phrase: 贡献}
  - {sense: add, phrase: 也贡献}
  - {sense: allow, also: "丢, 让对手"}
  - {sense: miss, also: "投丢, 罚丢"}
  - {sense: attempt, also: 出手}
  - {sense: blank, also: "一分未得, 颗粒无收"}
  - {sense: shutout, also: 零封}
  - {sense: likewise, also: "也是如此, 同样如此"}
  - {sense: counter, also: "记, 张, 脚, 轮"}

  - {sense: top, phrase: 领衔}
  - {sense: high, phrase: 全队最高}
  - {sense: best, phrase: 全场最高}
  - {sense: feat, reaches: [3, 10], noun: 三双}
  - {sense: feat, reaches: [2, 10], noun: 两双}
  - {sense: feat, reaches: [1, 10], phrase: 得分上双, also: "上双, 两位数"}
  - {sense: absent, also: "缺阵, 未出场"}

  - {sense: unrivalled, about: margin, phrase: 创当日最大分差}
  - {sense: unrivalled, about: score, phrase: 创当日球队最高得分}
  - {sense: unrivalled, about: performance, phrase: 为当日最高}

  - {sense: run, phrase: 连续}
  - {sense: run, about: win, noun: 连胜}
  - {sense: run, about: lose, noun: 连败}
  - {sense: run, about: unbeaten, noun: 不败}
  - {sense: run, about: winless, noun: 不胜}
  - {sense: ended, phrase: 结束}
  - {sense: ended, about: suffered, phrase: 被终结}
  - {sense: ended, about: rival, phrase: 终结, also: 止住}
  - {sense: gain, about: record, phrase: 提升}
  - {sense: gain, phrase: 升}
  - {sense: slip, phrase: 跌, also: "降, 滑落"}
  - {sense: stay, phrase: 仍居, also: 仍排}
  - {sense: first, phrase: 榜首}
  - {sense: last, phrase: 榜尾, also: 垫底}
  - {sense: points, phrase: 积}
  - {sense: table, noun: 战绩, phrase: 本赛季, also: 积分榜}

  - {sense: side, also: "球队, 全队, 队"}
  - {sense: both, phrase: 双方, also: 两队}
  - {sense: rival, phrase: 对手}
  - {sense: member, noun: 人, also: "球员, 名球员"}
  - {sense: another, also: "另一名, 另一位, 队友"}
  - {sense: plain, also: "全场, 此役, 赛后, 比赛, 通过, 虽然"}
  - {sense: elsewhere, also: "赛季, 本赛季, 生涯, 场均, 连胜, 连败"}
  - {sense: throughout, also: "全程, 一路, 始终"}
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
