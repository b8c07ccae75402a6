# The words around a report, when it is shown or exported.
title: Tieout 报告
flags: 风险提示
columns: {flag: 预警项, measure: 指标, severity: 级别, state: 状态}
severities: {critical: 严重, warning: 警告, info: 提示}
states: {new: 新增, continuing: 持续, cleared: 已解除, not_evaluated: 未评估}
separator: 、
stamp: 第{version}版，已核对{claims}项表述
