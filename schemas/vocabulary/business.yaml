# Things that businesses count. A table's scale for money does not apply to them.
en:
  - {means: stores, kind: count, words: "stores, shops, outlets"}
  - {means: restaurants, kind: count, words: restaurants}
  - {means: customers, kind: count, words: "customers, clients"}

zh:
  - {means: stores, kind: count, words: "门店, 店铺"}
