-- A year's sales to three kinds of household in nine states.
SELECT AVG(s.ss_quantity) AS units, AVG(s.ss_ext_sales_price) AS paid,
       AVG(s.ss_ext_wholesale_cost) AS cost, SUM(s.ss_ext_wholesale_cost) AS total_cost
FROM store_sales s
JOIN date_dim d ON d.d_date_sk = s.ss_sold_date_sk
JOIN store st ON st.s_store_sk = s.ss_store_sk
JOIN customer_demographics cd ON cd.cd_demo_sk = s.ss_cdemo_sk
JOIN household_demographics hd ON hd.hd_demo_sk = s.ss_hdemo_sk
JOIN customer_address a ON a.ca_address_sk = s.ss_addr_sk
WHERE d.d_year = 2000
  AND (cd.cd_marital_status = 'D' AND cd.cd_education_status = 'Primary' AND hd.hd_dep_count = 0
         AND s.ss_sales_price BETWEEN 50 AND 100
    OR cd.cd_marital_status = 'U' AND cd.cd_education_status = 'Secondary' AND hd.hd_dep_count = 2
         AND s.ss_sales_price BETWEEN 100 AND 150
    OR cd.cd_marital_status = 'W' AND cd.cd_education_status = 'College' AND hd.hd_dep_count = 4
         AND s.ss_sales_price BETWEEN 150 AND 200)
  AND (a.ca_state IN ('AL', 'IA', 'NE') AND s.ss_net_profit BETWEEN 0 AND 1000
    OR a.ca_state IN ('ID', 'MN', 'SC') AND s.ss_net_profit BETWEEN 100 AND 2000
    OR a.ca_state IN ('LA', 'MT', 'WI') AND s.ss_net_profit BETWEEN 200 AND 3000)
