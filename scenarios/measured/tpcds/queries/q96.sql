-- Sales in one half hour of the day, to one size of household, in the stores of one name.
SELECT COUNT(*) AS sales
FROM store_sales s
JOIN time_dim t ON t.t_time_sk = s.ss_sold_time_sk
JOIN household_demographics hd ON hd.hd_demo_sk = s.ss_hdemo_sk
JOIN store st ON st.s_store_sk = s.ss_store_sk
WHERE hd.hd_dep_count = 5 AND st.s_store_name = 'able' AND t.t_hour = 16 AND t.t_minute < 30
