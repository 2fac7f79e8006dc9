-- Another manager's revenue in that December, by brand.
SELECT TOP 100 i.i_brand_id, i.i_brand, SUM(s.ss_ext_sales_price) AS revenue
FROM store_sales s
JOIN date_dim d ON d.d_date_sk = s.ss_sold_date_sk
JOIN item i ON i.i_item_sk = s.ss_item_sk
WHERE d.d_date BETWEEN '1999-12-01' AND '1999-12-31' AND i.i_manager_id = 64
GROUP BY i.i_brand_id, i.i_brand
ORDER BY revenue DESC
