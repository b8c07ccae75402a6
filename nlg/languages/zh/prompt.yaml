# A request shows the model a few of the examples closest to its draft. None is ever used as a wording.
script: {space: "", comma: ，, stop: 。, possessive: "", articles: [的]}
lead_in: "统计公报：\n"
instruction: 请用统计公报的语体改写这句话。不得改变原意，每个{slot}都要原样保留。
examples:
  # Headlines
  - ["{name}{period}出口额增长{change}", "{period}{name}出口额增长{change}"]
  - ["{name}{period}货运量下降{change}", "{period}{name}货运量下降{change}"]
  - ["{name}{period}订单额为{value}", "{period}{name}订单额为{value}"]
  - ["{name}{period}空置率升至{value}", "{period}{name}空置率升至{value}"]
  - ["{name}{period}客运量同比增长{change}", "{period}{name}客运量较上年同期增长{change}"]

  # Leads
  - ["{period}，{name}出口额为{value}，比上年增长{change}。", "{name}{period}出口额同比增长{change}，为{value}。"]
  - ["{period}，{name}货运量为{value}，同比下降{change}。", "{name}{period}货运量较上年同期下降{change}，为{value}。"]
  - ["{period}，{name}订单额为{value}，环比增长{change}。", "{period}，{name}订单额较上月增长{change}，为{value}。"]
  - ["{period}，{name}客运量为{value}。", "{name}{period}客运量为{value}。"]

  # One measure
  - ["出口额为{value}，增长{change}。", "出口额增长{change}，为{value}。"]
  - ["货运量为{value}，同比下降{change}。", "货运量较上年同期下降{change}，为{value}。"]
  - ["空置率为{value}，比上年上升{change}。", "空置率较上年提高{change}，为{value}。"]
  - ["空置率由{before}降至{value}。", "空置率从{before}降到{value}。"]

  # Two measures
  - ["出口额为{value}，增长{change}；进口额为{other_value}，增长{other_change}。",
     "出口额增长{change}，为{value}；进口额增长{other_change}，为{other_value}。"]

  # Flags
  - ["空置率同比上升{change}，为{value}，高于{limit}的警戒线。", "空置率较上年同期提高{change}，为{value}，高于{limit}的警戒线。"]
