# The words around a report, when it is shown or exported.
title: Tieout 报告
flags: 风险提示
columns: {flag: 预警项, measure: 指标, severity: 级别, state: 状态}
severities: {critical: 严重, warning: 警告, info: 提示}
states: {new: 新增, continuing: 持续, cleared: 已解除, not_evaluated: 未评估}
separator: 、
stamp: 第{version}版，已核对{claims}项表述
stop: 。
fonts:
  sans: [Noto Sans CJK SC, Source Han Sans SC, Microsoft YaHei, PingFang SC, Hiragino Sans GB, Libertinus Serif]
  serif: [Noto Serif CJK SC, Source Han Serif SC, Songti SC, SimSun]
bases: {year_to_date: 年初至今, annual_rate: 折年率}
prices: {current: 按现价计算, constant: 按不变价计算}
months: [1月, 2月, 3月, 4月, 5月, 6月, 7月, 8月, 9月, 10月, 11月, 12月]
periods:
  day: "{year}年{month}{day}日"
  week: "{fiscal}第{part}周"
  month: "{year}年{month}"
  quarter: "{fiscal}{part}季度"
  year: "{fiscal}"
  calendar: "{year}年"
  fiscal: "{year}财年"
  to_date: "{period}（部分）"
figures:
  caption: 主要指标
  change: 变动
  with_basis: "{label}（{basis}）"
  points: "{number}个百分点"
  steady: 基本持平
  eq: 持平
  final: 全场
charts:
  span: "{first}至{last}"
  pair: "{name}：{value}"
  waterfall: "{measure}变动：按{noun}分解"
  effects: "{measure}变动的构成"
  moved: "{base} {before} → {period} {now}"
  others: 其余{count}个
  unallocated: 未分配部分
  net: 净变动
  rate_effect: 比率效应
  mix_effect: 结构效应
  rank_value: 各{plural}{measure}排名
  rank_growth: 各{plural}{measure}增速排名
  rank_diff: 各{plural}{measure}变动排名
  value: "{period}"
  growth: "{period}较{base}的增速"
  diff: "{period}较{base}的变动"
  score: 分段比分
marks:
  outdated: 已过时：{reason}
  withdrawn: 已撤回：{reason}
  edited: 由{author}编辑
  commentary: 〔{author}的评论，未经核对〕
  none: 没有符合条件的报告。
  no_charts: 报告超过{count}篇时，文件不含图表。
digest:
  title: "{title}（{period}）"
  flagged: "{title}：{count}"
  flag_count: 1项新增预警
  flag_counts: "{count}项新增预警"
  flags: 新增预警
  flag: "{flag}（{severity}）"
  reports: 报告
  revised: 已修订
  more: 另有{count}项未列出。
  run: 本次运行：发布{published}篇，驳回{rejected}篇，跳过{skipped}篇，未变{unchanged}篇。
