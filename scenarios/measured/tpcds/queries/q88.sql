-- The count of q96 for each of eight half hours, side by side.
WITH chosen AS (
  SELECT t.t_hour, t.t_minute
  FROM store_sales s
  JOIN time_dim t ON t.t_time_sk = s.ss_sold_time_sk
  JOIN household_demographics hd ON hd.hd_demo_sk = s.ss_hdemo_sk
  JOIN store st ON st.s_store_sk = s.ss_store_sk
  WHERE hd.hd_dep_count = 5 AND st.s_store_name = 'able')
SELECT *
FROM (SELECT COUNT(*) AS sales1 FROM chosen WHERE t_hour = 13 AND t_minute < 30) half1
CROSS JOIN (SELECT COUNT(*) AS sales2 FROM chosen WHERE t_hour = 13 AND t_minute >= 30) half2
CROSS JOIN (SELECT COUNT(*) AS sales3 FROM chosen WHERE t_hour = 14 AND t_minute < 30) half3
CROSS JOIN (SELECT COUNT(*) AS sales4 FROM chosen WHERE t_hour = 14 AND t_minute >= 30) half4
CROSS JOIN (SELECT COUNT(*) AS sales5 FROM chosen WHERE t_hour = 15 AND t_minute < 30) half5
CROSS JOIN (SELECT COUNT(*) AS sales6 FROM chosen WHERE t_hour = 15 AND t_minute >= 30) half6
CROSS JOIN (SELECT COUNT(*) AS sales7 FROM chosen WHERE t_hour = 16 AND t_minute < 30) half7
CROSS JOIN (SELECT COUNT(*) AS sales8 FROM chosen WHERE t_hour = 16 AND t_minute >= 30) half8
