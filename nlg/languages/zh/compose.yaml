# For --compose. The examples are never used as wordings.
instruction: >-
  请把下面的要点写成一篇统计公报：先写标题，空一行，再写正文。每项事实只说一次，不得增加原因、评价或预测。{slot}代表名称、时间或数字，须原样照抄，并与所属指标对应，不得自己写数字。其中也可以写两个数字的和、差或商，如{exports_value
  - imports_value}。
examples:
  - - |-
      {name}{period}出口额增长{exports_change}

      {period}，{name}出口额为{exports_value}，同比增长{exports_change}。进口额为{imports_value}，下降{imports_change}。

      空置率为{vacancy_value}，上升{vacancy_change}，高于{vacancy_limit}的警戒线。
    - |-
      {period}{name}出口额增长{exports_change}

      {period}，{name}实现出口额{exports_value}，同比增长{exports_change}；进口额{imports_value}，下降{imports_change}。出口额比进口额多{exports_value - imports_value}。

      同期，空置率为{vacancy_value}，上升{vacancy_change}，高于{vacancy_limit}的警戒线。
letters: 一-鿿，；：、
times: 倍
judgement: 因此|促使|推动|助力|因而|所以|从而|进而|于是|使得|稳步|稳健|平稳|明显|显著|快速|较快|强劲|良好|主要|进一步|继续|持续|首次|再次
opinion: 依然|仍
clumsy: '[，；：、][，；：、。]|^[，；：、的了]|的的|了了|([一-鿿]{2,})\1|[比较为达至由从和与及但而][，；。]|[ ,;:.](?![^{]*\})'
main_clause: (?!虽然|尽管|随着|由于|不仅|不但|但|而|并|其中|在|与|截至).*(?:为|达|增|降|升|减|居|实现)
contrasts: {虽然: "", 但: ""}
aside: (?=(，[^，。]*|([在于])[^，。]*?(?=[，。])))
