# The words of the portal's pages.
moment: y年M月d日 HH:mm 'UTC'
more: 另有{count:,}项
nav:
  label: 栏目
  skip: 跳到正文
  briefing: 简报
  find: 查找
  rejected: 未通过
  runs: 运行记录
  home: 返回简报
  sign_in: 登录
  sign_out: 退出登录
  motto: 每个数字都核对一致，方才发布。
status: {current: 现行, outdated: 已过时, withdrawn: 已撤回}
formats: {docx: Word, pdf: PDF, md: Markdown, html: 网页, csv: 事实数据（CSV）}
home:
  title: 晨间简报
  empty: 暂无报告。运行发布后即在此显示。
  new_flags: 新增风险提示
  no_new_flags: 最新报告中没有新增的风险提示。
  more: “{title}”的全部新增提示
  all: "{period}的全部报告"
  runs: 最近运行
  failed: “{title}”的最近一次运行失败，其报告可能缺失或陈旧。
  running: “{title}”的最近一次运行尚未完成。
  see_run: 查看运行
  no_run: 暂无运行记录。
  counts: 发布{published:,}份，未变{unchanged:,}份，跳过{skipped:,}份
  rejected: "{count:,}份未通过，待处理"
find:
  search: 搜索报告
  hint: 词语、名称或数字
  go: 搜索
  filters: 筛选
  definition: 报告类别
  subject: 对象
  period: 期间
  flag: 预警项
  severity: 级别
  language: 语言
  status: 状态
  new: 仅看新增提示
  any: 全部
  not_withdrawn: 未撤回
  apply: 筛选
  reset: 重置
  count: 找到{count:,}份
  newest: 按期间从新到旧
  none: 没有符合条件的报告。请减少关键词或筛选条件。
  first: 回到最新
  next: 下一页
report:
  overview: 总览
  tied: "{count:,}项表述全部核对一致"
  hint: 点击任一数字，可查看其计算过程。
  edited: "{name} 编辑"
  kept: "{name} 编辑，已按较新数据复核"
  commentary: "{name} 的评论，未经核对"
  outdated: 请勿引用其中的数字。
  withdrawn: 本报告已被撤回，仅作存档。
  reason: 原因：{reason}
  earlier_version: 这是第{version}版，共{latest}版。
  read_latest: 阅读最新版
  lapsed: "{name} 的编辑已不再成立，被后来的运行替换，原文保留为第{version}版。"
  compare: 对比
  earlier: 上一期
  later: 下一期
  export: 导出
  related: 相关内容
  period_overview: 本期总览
  in_this_language: 阅读中文版
  run: 生成本文的运行
proof:
  title: 数字溯源
  close: 关闭
  failed: 未能载入计算过程，请刷新页面后重试。
  holds: {"True": 成立, "False": 不成立, "None": 无法判断}
  cells: 所用数据
  origin: 数据来源
  measure: 指标
  source: 来源
  rows: 取数
  aggregates: {sum: 期内合计, closing: 期末余额, given: 直接取用}
  filter: 筛选
  no_filter: 无
  absent: 没有数据行，按零计。
  loaded: 入库时间
  read: 数据截至
  form: 逻辑表达式
reasons:
  matches: 与来源数据一致。
  wrong_value: 与来源数据不符。
  wrong_unit: 单位与来源不符。
  wrong_direction: 变动方向不符。
  wrong_size: 用词与变动幅度不符。
  wrong_subject: 这说的是另一个对象。
  false_statement: 与数据不符。
  no_evidence: 报告的证据中没有这个数字。
  ambiguous: 无法确定所指的对象或指标。
  unknown_name: 报告的证据中没有这个名称。
  too_precise: 精度高于来源数据。
  unreadable: 无法判断这个数字的含义。
faults:
  right: 正确值
  should_be: 应为
  unread: 这些词语无法核对。
  missing_flag: “{flag}”预警已触发，正文须写明其数值和界限。
  no_claim: 正文没有任何可核对的表述。
versions:
  title: 版本对比
  one: 版本
  numbered: 第{version}版
  single: 本报告只有一个版本。
  same: 请在下方选择两个版本进行对比。
  restated: 修订的数字
  removed: 删去的文字
  added: 新增的文字
  moved: 来源数据的变化
  none_moved: 没有变化，两个版本依据的数据相同。
  peers_moved: 其他对象的数据有变，可能影响排名和中位数。
  not_raised: 未触发
  history: 历史版本
  left: 左
  right: 右
  cause: 撰写
  by_run: 自动生成
edit:
  open: 编辑
  from_this: 以此版为底稿编辑
  title: 修改报告措辞
  text: 你的文稿
  headline: 标题
  body: 正文
  check: 核对
  mend: 自动更正
  mended: 仅改动了以下字词，请确认后再保存。
  unmended: 此文稿无法通过小幅改动更正。
  reasons: {wrong_value: 数值, wrong_unit: 单位, wrong_direction: 方向, wrong_size: 幅度,
            wrong_subject: 名称, wrong_measure: 指标, wrong_period: 期间, other: 表述}
  save: 以 {name} 的名义保存
  cancel: 取消
  hint: 每个数字都须核对一致，已触发的预警须保留。无法核对的句子将作为你的评论发布。只要数字仍然成立，你的编辑在重新运行后依然保留。
  verdict: 核对结果
  fails: 此文稿不能保存
  failed: 暂时无法核对，文稿仍在。
  commentary: 带底色的句子无法核对，将标为评论。
  refused: 未保存。请先改正列出的问题。
  incomplete: 未保存。报告须有标题和正文。
  unchanged: 文稿没有改动，未保存。
  superseded: 未保存：你编辑期间已发布第{version}版，编辑框中现为该版。你的文稿见下方，改动处已标出，请重新修改。
  closed: 只有现行报告可以编辑。
  yours: 你未保存的文稿
rejected:
  title: 未通过的报告
  count: "{count:,}份待处理"
  none: 没有待处理的报告，全部核对一致。
  faults: "{count:,}处问题"
  missing: 漏写预警：{flag}
  not_published: 此文稿未通过核对，从未发布。
  made_good: 后来的运行已解决此问题。
  published: 已发布的版本
  why: 问题所在
  altered: 文稿或其证据在核对之后被改动。
runs:
  one: 运行
  latest: 最近{count}次
  backfill: 回补
  as_of: 按{day}已知的数据
  states: {complete: 已完成, partly: 已完成，部分未通过, failed: 失败, running: 尚未完成}
  counts: {published: 已发布, rejected: 未通过, unchanged: 未变, skipped: 跳过, outdated: 已过时}
  model_share: 模型措辞占比
  time: 用时
  seconds: "{:,.1f}秒"
  rows: "{:,}行"
  stage_times: 各阶段用时
  stages: {extract: 抽取, quality: 质检, measure: 计算, plan: 规划, word: 措辞, compose: 撰写, validate: 核对, publish: 发布}
  wording: 段落措辞来源
  passages: {model: 模型, reused: 措辞库, draft: 规则底稿}
  sources: 数据源
  queue: 查看全部
  notices: 提示
  quality: 质量检查
  met: 共{count:,}项，通过{met:,}项
  outcomes: {met: 通过, set_aside: 已搁置, stopped: 中止运行}
api:
  title: JSON API
  about: "接口返回你在本站可以阅读的内容。浏览器沿用你的登录状态；脚本请发送请求头 Authorization: Bearer TOKEN。"
  send: 发送
  gives: 返回
  schemas: 数据结构
problems:
  not_found: 此地址没有你可以阅读的内容。
  signed_out: 你尚未登录。
  no_access: "{name} 没有本站的访问权限，请联系管理员。"
  not_the_proxy: 请通过代理访问本站。代理的地址须列入 TIEOUT_PORTAL_PROXY_ADDRESSES。
  sign_in_failed: 登录未成功，请重试。
  provider_failed: 登录服务没有响应，请稍后重试。
  no_name: 登录服务未提供你经过验证的 {claim}。
  read_only: 你可以阅读本报告，但不能编辑。
  too_long: 报告最多{most}个字符，请返回删减。
  too_many: 此处一次最多导出{most}份报告，请缩小查找范围。
  store_failed: 报告库没有响应，请稍后重试。
  bad_request: 无法处理此请求：{why}
