# Invented tables, with sentences that hold and sentences that do not.
# In one that does not, «these marks» show the words at fault, and the reason follows.

- table: |
    Segment,Fiscal 2026 revenue ($ million),Fiscal 2025 revenue ($ million),Change (%)
    Tools & Parts,"$1,204.6","$1,102.0",9.3
    Coatings,688.1,731.5,(5.9)
    Marine,410.0,198.4,106.7
    Total,"$2,302.7","$2,031.9",13.3
  hold:
    - Revenue was $2.3bn in fiscal 2026, up 13% from $2.03 billion a year earlier.
    - Tools & Parts revenue increased by $102.6 million, or 9.3%, to $1,204.6 million.
    - "Coatings brought in $688.1 million (2025: $731.5 million). Its revenue was 5.9% lower."
    - Revenue rose 9.3% in Tools & Parts and 106.7% in Marine, but fell $43.4m in Coatings.
    - Coatings and Marine had revenue of $688.1 million and $410.0 million, respectively.
    - Coatings revenue was $688 million and $732 million in 2026 and 2025, respectively.
    - Coatings and Marine together accounted for 47.7% of revenue.
    - Marine revenue more than doubled. It was the only segment to grow more than 50%.
    - Tools & Parts was the largest of the three segments, with just over half of total revenue.
    - Marine grew the fastest, and Coatings was the second-largest segment.
    - Two of the three segments grew.
    - Coatings revenue was $278.1 million more than Marine's.
    - Tools & Parts revenue was nearly three times that of Marine.
    - Marine revenue was between $400 million and $450 million.
    - The average segment had revenue of $767.6 million.
    - Coatings revenue did not rise.
    - Marine的收入为4.1亿美元，同比增长一倍多。
  fail:
    - ["Revenue was «$2.03 billion» in fiscal 2026.", wrong_value]
    - ["Revenue was «$2.3 million».", wrong_value]
    - ["Revenue was «€2.3 billion».", wrong_unit]
    - ["Coatings revenue «rose» 5.9%.", wrong_direction]
    - ["Coatings revenue fell «5.9 percentage points».", wrong_unit]
    - ["Coatings revenue fell from «$688.1 million».", wrong_value]
    - ["Coatings revenue fell to «$43.4 million».", wrong_value]
    - ["Coatings and Marine had revenue of «$410.0 million» and $688.1 million, respectively.", wrong_value]
    - ["Marine revenue was $410 million. Its revenue rose «9.3%».", wrong_value]
    - ["Marine revenue «tripled».", wrong_value]
    - ["Marine revenue was «nearly $400 million».", wrong_value]
    - ["Marine revenue was «more than $410 million».", wrong_value]
    - ["Marine revenue «edged up».", wrong_size]
    - ["Coatings was the «largest» segment.", false_statement]
    - ["Marine was the «only» segment to grow.", false_statement]
    - ["«All» segments grew.", false_statement]
    - ["«Three» segments grew.", wrong_value]
    - ["Marine revenue was $410 million in «2024».", no_evidence]
    - ["Marine profit was «$410 million».", no_evidence]
    - ["Adjusted Marine revenue was «$410 million».", no_evidence]
    - ["Revenue in Japan was «$2.3 billion».", unknown_name]
    - ["Marine revenue was $410 million, and headcount was «410».", no_evidence]
    - ["Marine revenue will be «$410 million».", no_evidence]
    - ["Marine revenue was «$410.04 million».", too_precise]
    - ["Marine revenue was «4,10» million.", unreadable]
    - ["Marine revenue hit a «record» $410 million.", no_evidence]

- table: |
    "In thousands of euros",2026,2025
    Net sales,"84,210","80,005"
    Cost of sales,"(51,300)","(47,950)"
    Operating income (loss),"(1,240)","2,310"
    Net cash used in investing activities,"(6,100)","(4,000)"
    Gross margin,39.1%,40.1%
    Other,12,15
    Other,40,41
  hold:
    - Cost of sales rose €3.35 million to €51.3 million.
    - We swung to an operating loss of €1.2 million from operating income of €2.3 million.
    - Operating income was €(1.2) million in 2026.
    - Cash used in investing activities increased by 52.5%.
    - Gross margin narrowed 100 basis points to 39.1%.
    - Gross margin fell from 40.1 to 39.1 percent.
    - Cost of sales was 60.9% of net sales.
  fail:
    - ["Operating income was «€1.2 million» in 2026.", wrong_value]
    - ["Cash provided by investing activities was «€6.1 million».", wrong_value]
    - ["Gross margin fell «1.0%».", wrong_value]
    - ["Gross margin fell «120 basis points».", wrong_value]
    - ["Operating income fell «154%».", no_evidence]
    - ["Other was «€12,000».", ambiguous]
    - ["Other was «€40,000».", ambiguous]

- table: |
    Year,Visitors to Port Alder (thousands)
    2020,410
    2021,388
    2022,402
    2023,455
    2024,471
    2025,520
  hold:
    - Visitors rose for the fourth straight year in 2025, to a record 520,000.
    - The number of visitors was lowest in 2021.
    - Visitors increased every year from 2021 to 2025.
    - From 2020 to 2025, visitors rose by more than a quarter.
    - Visitors averaged 441,000 over the period.
    - Visitors first exceeded half a million in 2025.
    - In 2022 there were 402,000 visitors. A year later there were 455,000.
    - 2023 saw the largest rise in visitors, 53,000.
  fail:
    - ["Visitors rose for the «fifth» straight year in 2025.", wrong_value]
    - ["Visitors increased «every» year from 2020 to 2025.", false_statement]
    - ["Visitors «peaked» in 2024.", false_statement]
    - ["Port Birch had «520,000» visitors in 2025.", unknown_name]

- table: |
    Club,Played,Won,Drawn,Lost,Goals for,Goals against,Points
    North Harbour,10,7,3,0,21,6,24
    1860 Elmstead,10,6,1,3,25,14,19
    South Harbour,10,4,3,3,12,12,15
    Wick Rovers,10,4,3,3,11,13,15
    Dunmere,10,0,2,8,5,29,2
  turned: true
  hold:
    - North Harbour finished top with 24 points, five more than 1860 Elmstead.
    - 1860 Elmstead scored the most goals, 25, and North Harbour conceded the fewest.
    - South Harbour and Wick Rovers finished level on 15 points.
    - North Harbour were unbeaten.
    - Dunmere lost 80% of their matches.
    - Four clubs won at least four matches.
    - Dunmere本赛季攻入5球，失29球，积2分。
  fail:
    - ["Harbour had «24» points.", ambiguous]
    - ["East Harbour had «24» points.", unknown_name]
    - ["North Harbour scored the «most» goals.", false_statement]
    - ["Wick Rovers were «unbeaten».", wrong_value]
    - ["1860 Elmstead and Wick Rovers finished «level» on points.", false_statement]
    - ["North Harbour had «24.3» points.", wrong_value]

- table: |
    地区,2025年生产总值(亿元),2024年生产总值(亿元),2025年城镇化率（%）,2024年城镇化率（%）
    全省,12800.0,12000.0,64.5,63.3
    三亚市,6400.0,6100.0,72.0,71.5
    四川镇,4600.0,5000.0,58.2,58.2
    万宁市,1800.0,900.0,49.6,47.1
  hold:
    - 2025年，全省生产总值1.28万亿元，比上年增长6.7%。
    - 三亚市生产总值６４００亿元，占全省的一半，居第一位。
    - 四川镇生产总值同比下降8%，是唯一下降的地区。
    - 万宁生产总值比上年翻了一番。其城镇化率提高2.5个百分点，接近五成。
    - 三亚和万宁的生产总值分别为6400亿元和一千八百亿元。
    - 三亚市生产总值是万宁市的3.6倍，比四川镇多1800亿元。
    - 四川镇城镇化率与上年持平，三亚市城镇化率超过七成。
    - 3个地区中，有2个地区生产总值超过4000亿元。
  fail:
    - ["四川镇生产总值为«4.6亿元»。", wrong_value]
    - ["四川镇生产总值为«4600亿美元»。", wrong_unit]
    - ["四川镇生产总值同比«增长»8%。", wrong_direction]
    - ["万宁市生产总值比上年«翻了两番»。", wrong_value]
    - ["万宁市生产总值比上年增长«两倍»。", wrong_value]
    - ["万宁市城镇化率提高«2.5%»。", wrong_value]
    - ["万宁市城镇化率«超过五成»。", wrong_value]
    - ["万宁市生产总值居«第二位»。", wrong_value]
    - ["三亚市人均生产总值«6400亿元»。", no_evidence]
    - ["海口市生产总值«12800亿元»。", no_evidence]

- table: |
    类别,2026年3月销量（辆）,环比增长（%）,同比增长（%）
    轿车,8200,5.1,-3.0
    货车,1900,-2.4,12.0
  hold:
    - 3月份轿车销量8200辆，环比增长5.1%，同比下降3.0%。
    - 货车销量比上年同期增长12%，较上月下降2.4%。
  fail:
    - ["轿车销量同比«增长»5.1%。", wrong_direction]
    - ["货车销量环比下降«3.0%»。", wrong_value]

- table: |
    Store,Quarter,Sales (£),Staff
    Leith,2026-Q1,1000,10
    Leith,2026-Q2,1200,11
    Leith,2026-Q3,900,11
    Leith,2026-Q4,1500,12
    Perth,2026-Q1,700,5
    Perth,2026-Q2,800,6
    Perth,2026-Q3,950,6
    Perth,2026-Q4,1100,7
  hold:
    - Leith's sales were £4,600 in 2026, and £2,200 in the first half.
    - Perth had the highest sales in the third quarter.
    - Perth's sales rose 15.8% quarter on quarter in Q4 2026.
    - Perth had 7 staff at the end of 2026.
  fail:
    - ["Leith had the «highest» sales in Q3 2026.", false_statement]
    - ["Perth had «24» staff in 2026.", no_evidence]
    - ["Sales were «£1,500» in Q4 2026.", ambiguous]

- table: |
    Team,Points,Rebounds
    Elm City Owls,101,44
    Bayport Pilots,96,39
  hold:
    - The Owls beat the Pilots 101-96.
    - Bayport lost to Elm City by five.
    - Owls以101比96战胜Pilots。
  fail:
    - ["The Pilots «defeated» the Owls.", wrong_direction]
    - ["The Owls beat the Pilots 101-«99».", wrong_value]

- table: |
    Depot,Parcels 2025,Parcels 2026
    Avon,100,120
    Bure,200,180
    Cam,150,210
    Dart,50,90
  hold:
    - Bure's parcels fell 10% as Avon's parcels rose 20%.
    - Cam ranked No. 1 in parcels, and Dart came last.
    - Cam handled more parcels than Avon and Bure.
    - Bure's parcels were lower than Avon and Dart combined.
    - Parcels rose at all depots except Bure.
    - Parcels fell at Bure. The other depots grew.
    - Cam's parcels rose by 60, or 60% of the increase.
    - As Table 2 shows, the median depot handled 150 parcels [1].
  fail:
    - ["Bure's parcels fell 10% as Avon's parcels «fell» 20%.", wrong_direction]
    - ["Dart ranked «No. 1» in parcels.", wrong_value]
    - ["Bure's parcels were «higher than» Avon and Cam.", wrong_direction]
    - ["Cam's parcels were «higher than» Avon and Bure combined.", wrong_direction]
    - ["Parcels rose at «all» depots except Avon.", false_statement]
    - ["Parcels fell at Bure. The «other» depots also fell.", false_statement]
    - ["Cam accounted for «35%» of the increase in parcels.", wrong_value]
    - ["Bure's parcels fell 10%, «as did» Cam's.", wrong_direction]
    - ["Cam «remained» the largest depot by parcels.", false_statement]

- table: |
    $ million,Q1 2026,Q2 2026,Q3 2026,Q4 2026
    Revenue,10,20,30,40
    Operating profit,4,3,5,2
    Cash,5,6,7,8
    Debt,9,7,8,12
  hold:
    - Full-year revenue was $100 million.
    - Revenue was $20 million in Q2. It is now $40 million.
    - Revenue rose again in Q4.
    - Revenue rose steadily from Q1 to Q4.
    - Cash stayed above $4 million throughout Q1 to Q4.
    - Cash was $7 million at the start of Q4.
  fail:
    - ["Full-year revenue was «$40 million».", wrong_value]
    - ["Revenue was «$40 million» a month.", no_evidence]
    - ["Total cash was «$26 million» in 2026.", no_evidence]
    - ["Revenue was $20 million in Q2. It is now «$20 million».", wrong_value]
    - ["Operating profit fell «again» in Q4.", false_statement]
    - ["Debt rose «steadily» from Q1 to Q4.", false_statement]
    - ["Net debt was «$12 million».", no_evidence]
    - ["Net profit was «$2 million».", no_evidence]
    - ["The company had «no» debt.", wrong_value]
    - ["Revenue grew «33%» faster than the market.", no_evidence]

- table: |
    Branch,Leads,Won,Conversion rate
    Alder,10,9,90%
    Birch,90,10,11.1%
    Cedar,50,5,10%
  hold:
    - Alder had the highest conversion rate.
  fail:
    - ["Alder and Birch had a combined conversion rate of «101.1%».", no_evidence]

- table: |
    $ million,2023,2024,2025
    Revenue,800,760,900
    Cost of sales,480,494,540
    Depreciation,40,42,45
    Goodwill,100,100,130
    Interest expense,(9),(11),(14)
    "Other income (expense), net",2,3,(4)
    Provision for (benefit from) income taxes,20,(6),25
    Effect of exchange rates,1,2,(3)
    Dividends,10,12,15
    Total liabilities,300,310,330
    Cash and cash equivalents,70,60,95
    Net increase (decrease) in cash,5,(10),35
  hold:
    - Interest expense rose $3 million to $14 million.
    - We recorded a tax benefit of $6 million in 2024.
    - Other expense, net was $4 million in 2025 compared to other income, net of $3 million in 2024.
    - Exchange rates had a negative impact of $3 million.
    - Gross margin was 40%, up from 35%.
    - Gross profit was $360 million.
    - Depreciation expense was $45 million.
    - Revenue, which comes mostly from hardware, rose 18.4%.
    - Revenue rebounded in 2025.
    - Revenue was up $140 million on 2024.
    - Revenue ranged from $760 million to $900 million.
    - Revenue never fell below $750 million.
    - Revenue has topped $790 million two times.
    - Revenue in 2024 was 95% of its 2023 level.
    - Dividends have been rising since 2023.
    - On average, dividends rose $2.5 million a year from 2023 to 2025.
    - We had cash on hand of $95 million.
    - The company entered 2025 with $60 million in cash.
    - Here are two takeaways. Revenue improved by $140 million.
  fail:
    - ["Interest expense «fell» $3 million.", wrong_direction]
    - ["Interest expense «improved».", wrong_direction]
    - ["We recorded a tax benefit of «$25 million» in 2025.", wrong_value]
    - ["Other income, net was «$4 million».", wrong_value]
    - ["Exchange rates had a negative impact of «$2 million» in 2024.", wrong_value]
    - ["Gross margin was «60%».", wrong_value]
    - ["Goodwill impairment was «$130 million».", no_evidence]
    - ["Current liabilities were «$330 million».", no_evidence]
    - ["Dividends «rebounded» in 2025.", false_statement]
    - ["Revenue ranged from «$800 million» to $900 million.", wrong_value]
    - ["Revenue «never» fell below $780 million.", false_statement]
    - ["Revenue has topped $790 million «three times».", wrong_value]
    - ["Revenue has been «rising» since 2023.", false_statement]
    - ["On average, dividends rose «$5 million» a year from 2023 to 2025.", wrong_value]
    - ["We had cash of «$35 million».", wrong_value]
    - ["The company entered 2025 with «$95 million» in cash.", wrong_value]
    - ["The company burned «$95 million» of cash.", no_evidence]
    - ["Cumulative revenue was «$900 million».", wrong_value]
    - ["Revenue after «2024» was $760 million.", unreadable]
    - ["In Europe, revenue was «$900 million».", unknown_name]

- table: |
    Region,Stores,Sales 2024 (€ million),Sales 2025 (€ million),Employees,Satisfied (%)
    Fen,42,310,341,1200,81
    Moor,55,420,399,1650,76
    Vale,28,300,360,760,88
  hold:
    - Total sales were €1.1 billion.
    - Average sales per region were €366.7 million.
    - The company employs 3,610 people across three regions.
    - Overall sales were up 6.8%.
    - Fen has 42 stores.
    - Fen2025年销售额为3.41亿欧元。
    - Vale grew fastest.
    - "Sales rose in two regions: Fen and Vale."
    - Sales rose in Fen, but not in Moor.
    - Vale overtook Fen in sales in 2025.
    - 88% of customers in Vale were satisfied.
    - Satisfaction ranged from 76% in Moor to 88% in Vale.
  fail:
    - ["Total sales were «€341 million».", wrong_value]
    - ["Fen2024年销售额为«3.41亿欧元»。", wrong_value]
    - ["Overall sales were up «10%».", wrong_value]
    - ["Fen has «55» stores.", wrong_value]
    - ["Fen opened «42» stores.", unreadable]
    - ["Vale hired «760» employees.", no_evidence]
    - ["Sales fell in one region, «Fen».", wrong_direction]
    - ["Sales rose in Fen, but not in «Vale».", wrong_direction]
    - ["Moor «overtook» Fen in sales in 2025.", false_statement]
    - ["«81%» of customers in Vale were satisfied.", wrong_value]
    - ["Satisfaction ranged from «81%» in Fen to 88% in Vale.", wrong_value]

- table: |
    Metric,Q1 2025,Q2 2025,Q3 2025,Q4 2025
    Revenue ($ million),100,120,150,130
    Operating profit ($ million),8,12,30,-4
    Subscribers,510,540,600,620
    Churn (%),3.1,2.8,2.2,2.6
  hold:
    - Operating profit more than doubled between the second and third quarters.
    - Revenue was $150 million in the third quarter, up 25% from the second.
    - We ended 2025 with 620 subscribers.
    - The third quarter accounted for 30% of annual revenue.
    - Revenue in the last three quarters totalled $400 million.
    - Revenue grew for two consecutive quarters before falling in Q4.
    - The business slipped to an operating loss of $4 million in Q4.
    - Churn improved in Q3.
  fail:
    - ["Revenue «rose» in the third and fourth quarters.", wrong_direction]
    - ["We ended 2025 with «600» subscribers.", wrong_value]
    - ["The second quarter accounted for «30%» of annual revenue.", wrong_value]
    - ["Churn «improved» in Q4.", wrong_direction]

- table: |
    Department,Budget (£),Actual (£)
    Housing,900,840
    Transport,450,495
  hold:
    - Transport was 10% over budget.
    - Housing underspent by £60.
    - Housing fell £60 short of budget.
    - Transport used 110% of its budget.
  fail:
    - ["Housing was 6.7% «over» budget.", wrong_direction]
    - ["Transport «underspent» by £45.", wrong_direction]

- table: |
    Player,Team,PTS
    Ada Moss,Owls,21
    Bea Lund,Owls,30
    Cy Park,Foxes,25
  hold:
    - Moss scored 21 points for the Owls.
  fail:
    - ["Moss scored «21» points for the Foxes.", unknown_name]

- table: |
    Year,Farming (% of GDP),Industry (% of GDP)
    2024,3.0,27.0
    2025,2.5,26.0
  hold:
    - In 2025, farming contributed 2.5% and 26% came from industry.
  fail:
    - ["Mining accounted for «26%» in 2025.", ambiguous]

- table: |
    项目,2025年,2024年
    营业收入（万元）,1500,1200
    营业成本（万元）,900,780
    研发费用（万元）,60,42
    投资活动产生的现金流量净额（万元）,-180,90
    专利授权量（件）,35000,28000
  hold:
    - 毛利率为40%，同比提升5个百分点。
    - 研发费用率为4%。
    - 研发投入比上年增加18万元，金额60万元。
    - 投资活动现金净流出180万元。
    - 授权专利3.5万件。
  fail:
    - ["海外毛利率为«40%»。", no_evidence]
    - ["毛利率为«60%»。", wrong_value]
    - ["2024年投资活动现金净流出«90万元»。", wrong_value]
    - ["授权专利«3.5万家»。", wrong_unit]
    - ["华东地区营业收入«1500万元»。", unknown_name]
    - ["营业收入超出预期«25%»。", no_evidence]

- table: |
    城市,2024年GDP（亿元）,2025年GDP（亿元）,2025年人口（万人）
    江州市,8200,8700,870
    临海市,6100,6650,720
    云山市,6300,6400,810
    平川市,2900,2850,400
  hold:
    - GDP排名前三的城市依次是江州、临海和云山。
    - 2025年临海GDP反超云山。
    - 四个城市中，三个实现增长。
    - 江州人均GDP为10万元。
    - 江州GDP不低于临海。
  fail:
    - ["GDP排名前«三»的城市依次是江州、云山和临海。", false_statement]
    - ["2025年江州GDP«反超»云山。", false_statement]
    - ["临海GDP«不低于»江州。", wrong_direction]
    - ["江州工业GDP为«8700亿元»。", no_evidence]

- table: |
    Year,Tidal (GWh),Biogas (GWh),Total (GWh)
    2021,4.0,30.5,34.5
    2022,9.5,28.1,37.6
    2023,8.0,33.0,41.0
    2024,12.0,21.4,33.4
  hold:
    - Tidal output in 2024 was three times its 2021 level.
    - Biogas was above 30 in two of the four years shown.
    - Tidal grew by a cumulative 200% from 2021 to 2024.
    - Biogas ranged between 21.4 and 33.0 from 2021 to 2024.
  fail:
    - ["Biogas ranged between «20 and 33.0» from 2021 to 2024.", wrong_value]
    - ["The «deepest» fall in biogas came in 2022.", false_statement]

- table: |
    Scheme,Budget (£ million),Outturn (£ million)
    Quay Wall,40,50
    Foot Bridge,12,9
    Ring Road,80,84
  hold:
    - Quay Wall came in 25% over budget.
    - Foot Bridge ended up £3 million under budget.
  fail:
    - ["Ring Road came in «25%» over budget.", wrong_value]

- table: |
    市场,2024年出口额(万元),2025年出口额(万元),2024年进口额(万元),2025年进口额(万元)
    智利,500,690,300,240
    秘鲁,400,380,100,150
  hold:
    - 2025年自智利进口240万元，下降20%。
    - 2025年智利进出口930万元。
    - 智利出口额增长了三成多。
    - 2025年秘鲁出口额降至2024年的95%。
  fail:
    - ["2025年秘鲁进出口«930万元»。", wrong_value]
