# What the columns of a line score mean. One with a formula is worked out if the table lacks it.
score: {label: points, synonyms: [score, goals, runs]}
q1: {label: the first quarter, synonyms: [the opening quarter, after one quarter, 第一节, 首节]}
q2: {label: the second quarter, synonyms: [第二节]}
q3: {label: the third quarter, synonyms: [第三节]}
q4: {label: the fourth quarter, synonyms: [the final quarter, 第四节, 末节]}
half: {label: at halftime, formula: q1 + q2, synonyms: [the first half, at the half, at the break, 上半场, 半场]}
second_half: {label: the second half, formula: q3 + q4, synonyms: [after halftime, 下半场]}
three_quarters: {label: after three quarters, formula: half + q3, synonyms: [the first three quarters, 前三节]}
overtime: {label: in overtime, formula: score - half - second_half, synonyms: [加时]}
