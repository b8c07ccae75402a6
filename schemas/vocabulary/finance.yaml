# Other ways to say what financial statements say.
en:
  - {means: selling, words: "selling, sales"}
  - {means: research, words: "research and development, R&D"}
  - {means: allowance, kind: outgoing, words: allowance}
  - {means: impairment, kind: outgoing, words: "impairment, write-down"}
  - {means: disposals, kind: outgoing, words: disposals}
  - {means: payable, kind: outgoing, words: payable}
  - {means: receivables, words: "receivables, accounts receivable, trade receivables, trade debtors"}
  - {means: issued, kind: qualifier, words: "issued, issuance"}
  - {means: current_assets, kind: qualifier, words: current assets}
  - {means: current_liabilities, kind: qualifier, words: current liabilities}
  - {means: current_debt, kind: qualifier, words: current debt}
  - {means: saas, words: "software as a service, SaaS"}
  - {means: eps, words: "earnings per share, EPS"}
  - {means: cogs, words: "cost of goods sold, cost of sales, cost of revenue, COGS"}
  - means: capex
    kind: outgoing
    words:
      - capital expenditure
      - capital spending
      - capex
      - purchases of property and equipment
      - purchases of property, plant and equipment
  - {means: acquisitions, kind: outgoing, words: acquisitions}
  - {means: depreciation, kind: outgoing, words: depreciation}
  - {means: amortization, kind: outgoing, words: "amortization, amortisation"}
  - {means: purchases, kind: outgoing, words: "purchases, repurchases, buybacks"}
  - {means: payments, kind: outgoing, words: "payments, paid, repayments, repaid"}
  - {means: provision, words: "provision, expense"}
  - {means: shareholders, words: "shareholders, stockholders"}
  - {means: staff, kind: count, words: "employees, staff, headcount, workforce", hints: "employed, people, workers"}
  - {means: currency, words: "adjusted for currency, constant currency, currency-adjusted"}
  - means: ebitda
    kind: quantity
    words:
      - EBITDA
      - earnings before interest, tax, depreciation and amortization
      - earnings before interest, tax, depreciation and amortisation
  - {means: ebit, kind: quantity, words: "EBIT, earnings before interest and tax"}
  - {means: exchange, words: "exchange rate, foreign exchange, foreign currency, currency exchange, FX"}
  # A group that is named by a formula is worked out if the table lacks it.
  - {means: revenue - cogs, words: gross profit}
  - {means: (revenue - cogs) / revenue, words: gross margin}

zh:
  - {means: shareholders, words: "归母, 归属于母公司股东, 归属于上市公司股东, 归属于银行股东, 归属于母公司所有者"}
  - {means: staff, words: "员工, 职工"}
  - {means: nim, words: "净息差, 净利息收益率"}
  - {means: corporate, words: "公司贷款, 对公贷款"}
  - {means: personal, words: "个人贷款, 零售贷款, 个贷"}
  - {means: deposits, kind: quantity, words: 存款}
  - {means: loans, kind: quantity, words: 贷款}
  - {means: cash_flow, words: "现金流量净额, 现金流, 现金净流量"}
  - {means: cogs, words: 营业成本}
  - {means: revenue - cogs, words: "毛利, 毛利润"}
  - {means: (revenue - cogs) / revenue, words: 毛利率}
  - {means: research, words: "研发费用, 研发投入, 研发支出"}
  - {means: operating, words: "经营活动, 经营性"}
  - {means: financing, words: "筹资活动, 筹资性, 融资活动"}
  - {means: profit / revenue, words: "营业收入利润率, 营收利润率, 销售利润率"}
