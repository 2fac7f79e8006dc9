-- How long after the sale one month's returns came back, by store.
SELECT TOP 100 st.s_store_name, st.s_street_name, st.s_city, st.s_zip,
       COUNT(CASE WHEN r.sr_returned_date_sk - s.ss_sold_date_sk < 31 THEN 1 END) AS month1,
       COUNT(CASE WHEN r.sr_returned_date_sk - s.ss_sold_date_sk BETWEEN 31 AND 60 THEN 1 END) AS month2,
       COUNT(CASE WHEN r.sr_returned_date_sk - s.ss_sold_date_sk BETWEEN 61 AND 90 THEN 1 END) AS month3,
       COUNT(CASE WHEN r.sr_returned_date_sk - s.ss_sold_date_sk BETWEEN 91 AND 120 THEN 1 END) AS month4,
       COUNT(CASE WHEN r.sr_returned_date_sk - s.ss_sold_date_sk > 120 THEN 1 END) AS later
FROM store_returns r
JOIN date_dim d ON d.d_date_sk = r.sr_returned_date_sk
JOIN store_sales s ON s.ss_item_sk = r.sr_item_sk AND s.ss_ticket_number = r.sr_ticket_number
                  AND s.ss_customer_sk = r.sr_customer_sk
JOIN store st ON st.s_store_sk = s.ss_store_sk
WHERE d.d_date BETWEEN '2000-09-01' AND '2000-09-30'
GROUP BY st.s_store_name, st.s_street_name, st.s_city, st.s_zip
ORDER BY st.s_store_name, st.s_street_name, st.s_city, st.s_zip
