# Chinese's grammatical words, by kind and value.

# Parts of a figure
SCALE 12: 万亿
SCALE 11: 千亿
SCALE 10: 百亿
SCALE 9: 十亿
SCALE 8: 亿
SCALE 7: 千万
SCALE 6: 百万
SCALE 5: 十万
SCALE 4: 万
SCALE 3: 千
SIGN CNY: 人民币
UNIT CNY: 元, 元人民币
UNIT USD: 美元
UNIT EUR: 欧元
UNIT GBP: 英镑
UNIT JPY: 日元
UNIT HKD: 港元, 港币
UNIT points: 个百分点, 百分点
UNIT basis_points: 个基点, 基点, 个bp, 个bps
UNIT permille: ‰
UNIT permille_points: 个千分点
UNIT multiples: 倍
UNIT 吨: 吨
UNIT 吨公里: 吨公里
UNIT 人公里: 人公里
UNIT 人次: 人次
UNIT 架次: 架次
UNIT 人: 人
UNIT 户: 户
UNIT 辆: 辆
UNIT 台: 台
UNIT 件: 件
UNIT 套: 套
UNIT 头: 头
UNIT 桶: 桶
UNIT 平方米: 平方米
UNIT 平方公里: 平方公里
UNIT 立方米: 立方米
UNIT 公里: 公里
UNIT 公顷: 公顷
UNIT 亩: 亩
UNIT 千克: 千克, 公斤
UNIT 千瓦: 千瓦
UNIT 千瓦时: 千瓦时
MINUS: 负
MULTIPLE 2: 翻倍
MULTIPLE 1/2: 减半, 腰斩
DIGITS 1: 个位数
DIGITS 2: 两位数
DIGITS 3: 三位数
UNREADABLE: 数十, 数百, 数千, 数万, 数亿, 数倍, 几十, 几百, 几倍, 上百, 上千, 上万, 上亿, 十几, 成倍, 前年
HEDGE about: 约, 大约, 约为, 约有, 大致, 约合
HEDGE nearly: 近, 将近, 接近, 逼近, 几乎, 略低于
HEDGE just_over: 略超, 略高于, 略超过, 刚过
HEDGE over: 超过, 超, 逾, 多于, 大于, 过
HEDGE under: 不到, 不足, 少于, 小于, 未满, 未达到, 不及
HEDGE above: 突破, 高于, 迈上, 跨过, 站上
HEDGE below: 跌破, 低于
HEDGE at_least: 至少, 不低于, 不少于, 达到或超过
HEDGE at_most: 至多, 不超过, 不高于
AFTER odd: 多, 余, 出头, 有余
AFTER about: 左右, 上下
AFTER at_least: 以上, 及以上, 之上
AFTER at_most: 以内, 及以下, 以下

# Time
AGO year: 上年, 去年, 上一年, 前一年, 上年度, 上一年度, 上年同期, 去年同期, 上年同月, 去年同月, 一年前, 上赛季
AGO quarter: 上季, 上季度, 上一季度, 上季末
AGO month: 上月, 上个月, 上月末, 前一个月
AGO week: 上周
AGO day: 前一日, 前一天, 上日, 前一交易日, 上一交易日
AGO period: 上期, 前值, 期初, 上期末
AGO year_end: 上年末, 去年末, 上年底, 去年底, 年初, 上年年末, 上年度末, 去年年底
ON year: 同比
ON period: 环比
THROUGHOUT: 历年, 期间
LATER year: 次年
SPAN year: 年, 年间, 年来, 年份
SPAN quarter: 个季度, 季度
SPAN month: 个月, 月份
SPAN week: 周
SPAN day: 天
RECENT: 过去, 最近
SINCE: 以来, 起
BASIS annual_rate: 折年率, 年化
BASIS year_to_date: 年初至今
FUTURE: 预计, 将, 有望, 计划, 预期, 如果, 力争

# What a clause does
BE: >-
  为, 是, 达, 达到, 高达, 实现, 完成, 有, 录得, 取得, 获得, 保持, 维持, 出现, 呈, 呈现, 发生, 计提, 创造, 拿到, 拿下, 得到, 收获, 贡献, 创, 创下, 成为, 取, 交出,
  遭遇, 产生, 形成, 确认, 约为, 约有, 多达, 吃到, 狂揽, 斩获, 豪取, 收报, 报收, 揽下, 吞下
TO: 至, 到, 变为, 转为, 降为, 升为, 增为
FROM: 由, 从, 自
AT: 以, 凭借
IN: 在, 于, 截至, 截止, 按, 对, 上, 内
VS: 比, 较, 相比, 相较, 相较于, 相比于, 对比, 相当于, 比起
AMONG: 中, 之中, 当中, 里, 方面, 来看, 看
AND: 和, 与, 及, 以及, 跟, 、
OR: 即, 或, 折合
BREAK: 但, 但是, 而, 然而, 不过, 同时, 此外, 另外, 随后, 并, 且, 并且
WITH: 其中, 包括
CAUSE: 由于, 因为, 因, 受, 得益于, 主要是, 主要系, 原因是, 带动, 拉动, 尽管, 导致
NOT: 未, 没有, 不, 并未, 没, 并非
PRONOUN: 其, 该, 他, 他们, 它, 这, 这一, 此, 两者, 二者, 三者
FORMER 0: 前者
FORMER -1: 后者
CHANGE: 变动, 变化, 增减, 涨跌, 增(减), 增/减, 增/(减)
GROWTH: 增速, 增长率, 增长速度, 变动比例, 变动率, 涨跌幅, 涨跌幅度, 增减幅, 变动幅度, 增减幅度, 幅度, 速度
GROWTH up: 增幅, 涨幅, 升幅, 增长幅度
GROWTH down: 降幅, 跌幅, 减幅, 下降幅度
STEP up: 增量, 增加额, 增长额, 增额
STEP down: 减少额
COMPOUND: 年均增速, 年均增长率, 复合增长率, 年均复合增长率, 年复合增长率
MORE up: 多, 高, 大, 多出
MORE down: 少, 低, 小
PAST up: 高于, 超过, 多于, 大于, 高出, 领先, 超出, 超越, 反超, 力压, 领先于
PAST down: 低于, 少于, 小于, 落后, 不及, 落后于
PACE up: 加快, 提速, 快
PACE down: 放缓, 减缓, 放慢, 慢
BETTER up: 改善, 好转
BETTER down: 恶化
STEADY eq: 持平, 不变, 相同, 相等, 零增长
STEADY steady: 基本持平, 大体持平, 基本不变, 基本稳定, 大致持平
SLIGHT small: 小幅, 略有, 略, 微幅, 略微
SLIGHT large: 大幅, 急剧
MOST up: 最高, 最大, 最多, 最强, 之最
MOST down: 最低, 最小, 最少
FASTEST up: 最快
FASTEST down: 最慢
BEST up: 最好, 最佳
BEST down: 最差
PLACE up: 前, 首位, 居首, 榜首, 之首, 领跑, 夺冠, 冠军, 登顶, 夺得冠军
PLACE down: 后, 最后, 垫底, 末位, 倒数, 榜尾
RECORD up: 新高, 历史新高, 历史最高, 峰值, 纪录
RECORD down: 新低, 历史新低, 历史最低
RANK: 位居, 居, 排名, 排在, 位列, 名列, 排, 列, 稳居, 高居, 跃居, 分列
FOLLOWED: 其次, 紧随其后, 次之, 其后
TIED: 并列, 同为, 同
STREAK: 连续, 连
ONLY: 唯一, 唯一一个, 唯有, 仅有, 只有
EVERY: 均, 都, 各, 所有, 全部, 每, 逐, 双双, 皆
MAJORITY: 多数, 大多数, 大部分
NONE: 没有一个, 无一
RESPECTIVELY: 分别, 依次
SUM: 合计, 共计, 总计, 共, 总共, 一共, 之和, 合共, 累计, 加起来, 总和, 相加
MEAN: 平均, 均值, 平均值, 年均, 月均, 季均
GAP: 相差, 差距, 差额, 之差
SHARE: 占, 占比, 比重, 比例, 份额, 所占, 占到, 占据
PER: 场均, 平均每, 每场
LIMIT: 上限, 下限, 阈值, 红线, 警戒线
CLASS: >-
  类, 大类, 家, 支, 省份, 省, 地区, 省区市, 省市, 球队, 队, 行业, 板块, 城市, 企业, 类别, 项目, 科目, 产业, 产品, 业务, 国家, 县, 区域, 来源, 省级行政区, 项, 种,
  品类, 车型, 品种, 分项, 省区, 县区, 区县, 部门, 门店, 网点, 分行, 渠道, 市, 地市, 门类
PIECE: 个, 名
PEAK: 峰值
AWAY up: 前
AWAY down: 后
WORD: 增加值, 增值, 减值, 跌价, 增发, 其他, 其它, 其余, 起降
TOWARDS up: 由负转正, 扭亏为盈, 由亏转盈, 扭亏, 转正
TOWARDS down: 由正转负, 由盈转亏, 转亏, 转负
ANY: 其他所有, 其他各, 其余各
ZERO over: 为正, 为正值, 为正数
ZERO under: 为负值, 为负数
PERIODIC year: 全年
PERIODIC quarter: 单季, 季均
NOW: 今年, 目前
STILL: 仍, 仍然, 依然, 继续, 再次, 持续
NEWLY: 触发预警
BACK: 预警解除
STEADILY: 稳步, 逐步, 持续, 连年, 一路, 始终, 一直
REST: 其他, 其它, 其余
FIRST: 首次
DITTO: 也是如此, 亦然, 同样如此
EXCEPT: 除, 除了
MEDIAN: 中位数
BASELINE: 季节性基准, 季节性基准值
EFFECT rate: 比率效应
EFFECT mix: 结构效应
CONTRIBUTION: 贡献率
UNALLOCATED: 未分配部分
PRESENCE new: 为本期新增
PRESENCE gone: 本期不再列示
ELAPSED: 时间进度, 序时进度
FLAG: 预警
STATE new: 新触发
STATE continuing: 持续
STATE cleared: 解除
PLACES: 位, 名
CAPTION: 表, 图, 附表, 注
OUTRUN up: 跑赢, 快于
OUTRUN down: 跑输, 慢于
COMPOUND up: 年均增长, 年均复合增长
COMPOUND down: 年均下降
NARROWS: 净
COUNTER: 家
RATIO: 率
REVERSES: 反超, 反弹
IN_ORDER: 依次, 分列
SUPPLIES: 贡献
PART: 地区, 业务, 板块, 区域, 分行
PERIODIC month: 月均
OVERALL: 整体, 总体
SKIP: 的, 了
PLAIN: >-
  地, 之, 也, 还, 又, 已, 已经, 仍, 仍然, 则, 就, 才, 仅, 只, 再, 更, 所, 等, 约, 达成, 本行, 我行, 本集团, 集团, 本公司, 公司, 银行, 我国, 全年, 当年, 本年,
  今年, 本年度, 年内, 年末, 年底, 期末, 本期, 当期, 同期, 本月, 当月, 月末, 本季度, 报告期, 报告期内, 报告期末, 本报告期, 本赛季, 赛季, 整个赛季, 联赛, 目前, 金额, 规模,
  数量, 余额, 绝对数, 水平, 总体, 整体, 额, 量, 数, 值, 自治区, 进一步, 继续, 持续, 稳步, 有所, 明显, 显著, 快速, 较快, 平稳, 稳定, 稳健, 再次, 依然, 主要, 初步核算,
  数据显示, 据统计, 大关, 关口, 台阶, 位, 次, 笔, 粒, 最终, 成绩, 战绩, 优势, 各项, 分, 场, 来, 间, 名义, 计算, 现价, 唯, 份, 却, 全季, 净, 剩, 仅剩, 定格在,
  整季, 综合, 所列, 决算, 实际, 安排, 单季, 触发预警, 预警解除, 逐步, 十分, 其他, 其它, 其余, 按现价计算, 按不变价计算, 逆势, 按不变价格计算, 按可比价格计算, 按可比口径计算,
  按可比价计算, 该行, 该公司, 全行, 一举, 再度, 总体上, 经初步核算, 相抵, 连年, 一路, 始终, 一直, 恢复
