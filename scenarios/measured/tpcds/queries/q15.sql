-- One quarter's catalog sales by postcode, for chosen places or high prices.
SELECT TOP 100 a.ca_zip, SUM(s.cs_sales_price) AS paid
FROM catalog_sales s
JOIN date_dim d ON d.d_date_sk = s.cs_sold_date_sk
JOIN customer c ON c.c_customer_sk = s.cs_bill_customer_sk
JOIN customer_address a ON a.ca_address_sk = c.c_current_addr_sk
WHERE d.d_date BETWEEN '2000-04-01' AND '2000-06-30'
  AND (a.ca_zip IN ('10150', '21087', '30399', '41289', '50411', '60169', '71904', '80587', '91952')
    OR a.ca_state IN ('IA', 'MN', 'WI')
    OR s.cs_sales_price > 500)
GROUP BY a.ca_zip
ORDER BY a.ca_zip
