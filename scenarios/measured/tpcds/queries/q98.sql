-- Each item's revenue over 31 days in three categories, and its share of its class.
WITH sold AS (
  SELECT i.i_category, i.i_class, i.i_item_id, i.i_item_desc, i.i_current_price,
         SUM(s.ss_ext_sales_price) AS revenue
  FROM store_sales s
  JOIN date_dim d ON d.d_date_sk = s.ss_sold_date_sk
  JOIN item i ON i.i_item_sk = s.ss_item_sk
  WHERE d.d_date BETWEEN '2002-05-01' AND '2002-05-31' AND i.i_category IN ('Men', 'Music', 'Shoes')
  GROUP BY i.i_category, i.i_class, i.i_item_id, i.i_item_desc, i.i_current_price)
SELECT *, revenue / SUM(revenue) OVER (PARTITION BY i_class) AS share
FROM sold
ORDER BY i_category, i_class, i_item_id
